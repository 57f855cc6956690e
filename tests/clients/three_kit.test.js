// Runs the three.js kit in headless Chromium, and compares its images with Sward's. It shares its shaders with the other kits.
// Run as: SWARD=build/bin/sward node tests/clients/three_kit.test.js
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {after, test} from 'node:test';

import {drawFrame, launchBrowser, withDemo} from './browser.js';
import {differenceOf, readImage} from './images.js';
import {exportTo, folder, project, sward} from './sward.js';

const SIZE = [256, 192];
const browser = await launchBrowser();
after(() => browser.close());

const inDemo = (file, options, work) => withDemo(browser, exportTo(`kit of ${file.split('/').pop()}`, file, '--for', 'three', ...options), SIZE, work);

function render(file, time) {
  sward('render', file, '--time', time, '--size', SIZE.join('x'), '--supersample', 1, '-o', join(folder, 'sward.png'));
  return readImage(join(folder, 'sward.png'));
}

function assertAlike(actual, expected, {mean, high}, what, block = 8) {
  const difference = differenceOf(actual, expected, block);
  assert.ok(difference.mean < mean && difference.high < high, `${what}: ${JSON.stringify(difference)}`);
}

// Without what the kits leave to their engines.
const calm = {wind: {speed: 0}, sky: {clouds: 0, haze: 0, backdrop: 'none', occlusion: 0}, post: {bloom: 0}, terrain: {size: [20, 20]}};
const [chilli] = JSON.parse(readFileSync('tests/fixtures/inputs/chilli.sward.json')).species;
const chilliProject = (name, stages) => project(name, {
  ...calm, camera: {eye: [0, 0.62, 0.7], target: [0, 0.24, 0]}, species: [{...chilli, stages}], plants: [{species: chilli.name}],
});

test('a plant grows, ripens and wilts as in Sward, along either variation', async () => {
  const watered = chilliProject('watered', chilli.stages);
  const dry = chilliProject('dry', chilli.stages.map((stage) => ({...stage, next: [...stage.next].reverse()})));
  await inDemo(watered, ['--animate'], async (page) => {
    for (const [file, times] of [[watered, [4.5, 9, 16.7, 18, 27]], [dry, [12, 13, 21]]]) {
      await page.evaluate(`demo.sward.plants[0].restart(); ${file === dry ? 'demo.sward.plants[0].dry()' : ''}`);
      const frames = [];
      for (const [index, time] of times.entries()) {
        frames.push(await drawFrame(page, time - (times[index - 1] ?? 0)));
        assertAlike(frames[index], render(file, time), {mean: 2.5, high: 16}, `at ${time} s`);
      }
      // The bounds must tell ages apart.
      assert.ok(differenceOf(frames[0], frames.at(-1), 8).high > 32);
    }
  });
});

test('a plant waits at a stage, and its state can be saved', () => inDemo(chilliProject('waiting', chilli.stages), ['--animate'], async (page) => {
  const report = await page.evaluate(() => {
    const {sward: scene} = window.demo;
    const [plant] = scene.plants;
    const reached = [];
    plant.addEventListener('stagereached', ({stage}) => reached.push(stage));
    plant.waitsAt = ['Ripe'];
    plant.dry();
    plant.advance(100);
    const waiting = scene.createPlant('Plant');
    waiting.restoreState(JSON.parse(JSON.stringify(plant.saveState())));
    waiting.advance(100);
    const waited = [waiting.currentStage, waiting.isWaiting];
    plant.resume();
    plant.advance(2.5);
    const copy = scene.createPlant('Plant');
    const restored = copy.restoreState(JSON.parse(JSON.stringify(plant.saveState())));
    return {reached, waited, restored, stage: copy.currentStage, isSame: copy.keyframe === plant.keyframe, pruned: copy.prune(),
            stale: copy.restoreState({path: [[0, 'Gone']], route: [], time: 0})};
  });
  assert.deepEqual(report, {
    reached: ['Seed', 'Leafy', 'Drought', 'Water', 'Ripe', 'Harvest'], waited: ['Ripe', true], restored: true, stage: 'Again', isSame: true,
    pruned: false, stale: false,
  });
}));

for (const technique of ['blades', 'crossed']) {
  test(`${technique} look as in Sward, wave and are trampled`, async () => {
    const [sunny, file] = [0, 1].map((overcast) => project(`${technique} ${overcast}`, {
      ...calm, sky: {...calm.sky, overcast}, wind: {speed: 5}, terrain: {size: [30, 30], hills: 0.5, hillSize: 6},
      camera: {eye: [0, 1.8, 3.5], target: [0, 0, 0]},
      grass: [{technique, density: technique === 'blades' ? 300 : 25, areas: [{circle: [0, 0, 2.5]}]}],
    }));
    // Tufts use hashed alpha, which is grainier than Sward's alpha to coverage.
    const tolerance = {mean: technique === 'blades' ? 3.5 : 4.5, high: 20};
    // In the kit, blades cast no shadows on each other, so sunlit grass agrees only on average.
    await inDemo(sunny, [], async (page) => assertAlike(await drawFrame(page, 3), render(sunny, 3), tolerance, `sunlit ${technique}`, 64));
    await inDemo(file, [], async (page) => {
      const first = await drawFrame(page, 3);
      assertAlike(first, render(file, 3), tolerance, technique);
      assert.equal(differenceOf(first, await drawFrame(page, 0)).mean, 0);
      const blown = await drawFrame(page, 1);
      assert.ok(differenceOf(first, blown).mean > 2);
      await page.evaluate('demo.sward.tramplers.add(Object.assign(demo.sward.ground, {userData: {trampleRadius: 1}}))');
      assert.ok(differenceOf(blown, await drawFrame(page, 0)).mean > 1);
    });
  });
}

test('a tree keeps its look through its LODs and its impostor, and as a plain .glb', async () => {
  const file = project('oak', {
    ...calm, terrain: {size: [60, 60]}, camera: {eye: [0, 7, 30], target: [0, 7, 0], fov: 30},
    species: [{name: 'Oak', file: resolve('samples/species/game-oak.lsys')}], plants: [{species: 'Oak'}],
  });
  exportTo('kit of oak.sward.json', file, '--for', 'three', '--no-ground');
  exportTo('kit of oak.sward.json/plain.glb', file, '--no-ground');
  await inDemo(file, ['--no-ground'], async (page) => {
    const meanLeafColour = ({data}) => {
      const sum = [0, 0, 0, 0];
      for (let at = 0; at < data.length; at += 4)
        if (data[at + 1] > data[at + 2] + 8)
          [data[at], data[at + 1], data[at + 2], 1].forEach((value, channel) => sum[channel] += value);
      return {green: sum[1] / sum[3], pixels: sum[3]};
    };
    const near = meanLeafColour(await drawFrame(page));
    const assertAsNear = ({green, pixels}, what) =>
      assert.ok(Math.abs(green / near.green - 1) < 0.12 && Math.abs(pixels / near.pixels - 1) < 0.2, `${what}: ${green} and ${pixels}, not ${JSON.stringify(near)}`);
    const {lodDistances} = await page.evaluate('demo.sward.data.models[0]');
    const drawn = [];
    for (const distance of [...lodDistances.map((end) => 1.25 * end), 30]) {
      // Zoomed in, so that the tree keeps its size.
      await page.evaluate((z) => {
        const {camera} = window.demo;
        camera.position.z = z;
        camera.zoom = z / 30;
        camera.updateProjectionMatrix();
      }, distance);
      assertAsNear(meanLeafColour(await drawFrame(page)), `from ${distance} m`);
      drawn.push(await page.evaluate('demo.renderer.info.render.triangles'));
    }
    assert.ok(drawn.at(-2) < 50 && drawn.at(-1) > 10_000, String(drawn));

    await page.evaluate(async () => {
      const {GLTFLoader} = await import('three/addons/loaders/GLTFLoader.js');
      const {scene} = await new GLTFLoader().loadAsync('plain.glb');
      scene.traverse((mesh) => Object.assign(mesh, {castShadow: true, receiveShadow: true}));
      window.demo.scene.add(scene);
      window.demo.sward.plants[0].visible = false;
    });
    assertAsNear(meanLeafColour(await drawFrame(page)), 'the .glb');
  });
});

test('ground materials and water look as in Sward', () => {
  const file = project('river', {
    ...calm, camera: {eye: [3, 6, 9], target: [0, 0, 0]},
    materials: [{pattern: 'gravel', color: '#867f73', filters: [{kind: 'water', mode: 'add', range: [-64, 1.5]}]}],
    water: [{kind: 'river', width: 4, points: [[-3, -12], [0, 0], [-2, 12]]}],
  });
  return inDemo(file, [], async (page) => assertAlike(await drawFrame(page), render(file, 0), {mean: 2.5, high: 16}, 'the river', 32));
});
