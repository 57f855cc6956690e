// Run as: SWARD=build/bin/sward node tests/clients/exports.test.js
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {after, test} from 'node:test';

import validator from 'gltf-validator';
import {AnimationMixer, Box3, LoopOnce, Texture} from 'three';
import {GLTFLoader} from 'three/addons/loaders/GLTFLoader.js';

const folder = mkdtempSync(join(tmpdir(), 'sward-'));
after(() => rmSync(folder, {recursive: true}));

const sward = (...words) => execFileSync(process.env.SWARD, words, {encoding: 'utf8'});

function exported(name, ...words) {
  sward('export', ...words, '-o', join(folder, name));
  return new Uint8Array(readFileSync(join(folder, name)));
}

function rules(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const meadow = 'samples/meadow.sward.json';
const exports = {
  'scene.glb': [meadow],
  'growing-scene.glb': [meadow, '--animate', '--keys', '12'],
  'half-grown.glb': [meadow, '--species', 'Birch', '--age', '4.5'],
  'grass.glb': [meadow, '--layer', 'Oat grass'],
  'wall.glb': ['samples/wall.sward.json', '--species', 'Ivy', '--animate'],
  'clipped.glb': ['samples/topiary.sward.json', '--species', 'Hedge', '--animate'],
  'wilted.glb': ['samples/drought.sward.json', '--species', 'Sunflower', '--time', '6'],
  'turning.glb': [rules('turning.sward.json', JSON.stringify({
    format: 'sward', version: 1, plants: [{species: 'Post'}], obstacles: [{shape: 'sphere'}],
    species: [{name: 'Ball', rules: 'axiom: F@O'}, {name: 'Post', rules: 'axiom: F', stages: [
      {id: 1, kind: 'seed', next: [2]}, {id: 2, kind: 'morph', species: 'Ball'}]}],
  })), '--animate'],
  'daisy.gltf': ['samples/species/daisy.lsys', '--animate'],
  'polygons.glb': [rules('polygons.lsys', 'steps: 3\nangle: 30\naxiom: F[{+A.}{-A.}]@O(0.3)\nA -> .G[+G.]A'), '--animate'],
};
for (const [name, words] of Object.entries(exports)) {
  test(`the Khronos validator accepts ${name}`, async () => {
    const {issues, info} = await validator.validateBytes(exported(name, ...words), {maxIssues: 20});
    assert.deepEqual(issues.messages.filter(({severity}) => severity <= 1), []);
    assert.ok(info.totalTriangleCount > 0);
  });
}

test('three.js plays the growth as Sward draws it', async () => {
  const birch = 'samples/species/game-birch.lsys';
  // Node cannot decode images.
  const loader = new GLTFLoader().register(() => ({name: 'blank textures', loadTexture: async () => new Texture()}));
  const {scene, animations} = await loader.parseAsync(exported('birch.glb', birch, '--animate').buffer, '');
  assert.deepEqual(animations.map(({name, duration}) => [name, duration]), [['grow', 15]]);

  const assertShows = (age) => {
    const box = new Box3().setFromObject(scene, true);
    const [{min, max}] = JSON.parse(sward('info', birch, '--json', '--age', String(age))).species;
    const expected = [...min, ...max];
    [...box.min, ...box.max].forEach((value, index) => {
      assert.ok(Math.abs(value - expected[index]) < 0.01 * max[1], `at age ${age}, ${value} is not ${expected[index]}`);
    });
  };
  assertShows(14);

  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations[0]).setLoop(LoopOnce).play();
  action.clampWhenFinished = true;
  mixer.setTime(0);
  assert.ok(new Box3().setFromObject(scene, true).max.y < 1e-4, 'it starts from nothing');
  for (const age of [0, 1, 2.5, 4, 6.25, 9, 14]) {
    mixer.setTime(age + 1);
    assertShows(age);
  }
});
