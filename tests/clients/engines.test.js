// Loads exports in Blender and Godot, and compares Godot's and three.js's images with Sward's. Run by ./dev clients, which
// installs Blender and Godot in the chroot named by $ENGINES. Images go to build/clients.
import assert from 'node:assert/strict';
import {cpSync, mkdirSync, readFileSync, statSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {test} from 'node:test';

import {drawFrame, launchBrowser, withDemo} from './browser.js';
import {hostPath, imageFolder, run} from './chroot.js';
import {differenceOf, readImage, tileImages, writeImage} from './images.js';
import {exportTo, filesBelow, infoOf, project, sward} from './sward.js';

const SIZE = [800, 450];
cpSync('tests/clients/blender_report.py', hostPath('/work/blender_report.py'));

function keepImage(image) {
  cpSync(hostPath(`/work/${image}`), join(imageFolder, image));
}

function inBlender(name, args, image = '', ...times) {
  sward('export', ...args, '-o', hostPath(`/work/${name}`));
  const report = run('blender', '-b', '--factory-startup', '--python-exit-code', '1', '-P', '/work/blender_report.py', '--', `/work/${name}`, image && `/work/${image}`, ...times);
  if (image)
    keepImage(image);
  return report;
}

function inGodot(folder, kind, scene, {renderer = 'forward_plus', time = 0} = {}) {
  cpSync('tests/clients/godot_report.gd', hostPath(`/work/${folder}/godot_report.gd`));
  const godot = ['godot', '--path', `/work/${folder}`, '--audio-driver', 'Dummy'];
  run(...godot, '--headless', '--import');
  return run('xvfb-run', '-a', '-s', '-screen 0 1280x720x24', ...godot, '--rendering-method', renderer, '--resolution', SIZE.join('x'), '--fixed-fps', '60',
             '-s', 'godot_report.gd', '--', kind, scene, `/work/${folder}-godot.png`, time);
}

function newGodotProject(folder) {
  mkdirSync(hostPath(`/work/${folder}`));
  writeFileSync(hostPath(`/work/${folder}/project.godot`), 'config_version=5\n');
}

function render(name, file, ...options) {
  sward('render', file, '--size', SIZE.join('x'), '--supersample', 1, ...options, '-o', join(imageFolder, `${name}-sward.png`));
  return readImage(join(imageFolder, `${name}-sward.png`));
}

const birch = 'samples/species/game-birch.lsys';
const oak = 'samples/species/game-oak.lsys';
const meadow = 'samples/meadow.sward.json';
const heightOf = (...args) => infoOf(...args).species[0].max[1];
const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.01 * expected, `${actual} is not ${expected}`);

function assertGrowsAsABirch({heights, materials}) {
  [2.5, 6.25, 14].forEach((age, index) => assertNear(heights[index], heightOf(birch, '--age', age)));
  assert.deepEqual(Object.values(materials).map(({textures, masked, twoSided}) => [textures > 0, masked, twoSided]).sort(),
                   [[true, false, false], [true, true, true]]);
}

test('Blender plays the growth', () => {
  const report = inBlender('growing.glb', [birch, '--animate'], '', 3.5, 7.25, 15);
  assert.deepEqual(report.animations, ['grow']);
  assertGrowsAsABirch(report);
});

for (const format of ['glb', 'obj']) {
  test(`Blender has all of a tree from .${format}`, () => {
    const tree = 'samples/species/birch.lsys';
    const {heights, materials, faces} = inBlender(`birch.${format}`, [tree], `birch-blender-${format}.png`);
    assertNear(heights[0], heightOf(tree));
    assertNear(Object.values(faces).reduce((a, b) => a + b), infoOf(tree).species[0].triangles);
    assert.ok(Object.values(materials).some(({textures, masked}) => textures > 0 && masked));
    sward('render', tree, '--size', '640x640', '-o', join(imageFolder, 'birch-sward.png'));
  });
}

const lawn = project('lawn', {terrain: {size: [40, 40]}, grass: [{name: 'Lawn', technique: 'blades', density: 5, areas: [{circle: [0, 0, 18]}]}]});

test('Blender has every blade', () => {
  const {faces} = inBlender('lawn.glb', [lawn, '--no-ground']);
  assert.equal(Object.values(faces).reduce((a, b) => a + b), 6 * infoOf(lawn).grass[0].count);
});

test('Godot plays the growth', () => {
  newGodotProject('plain');
  sward('export', birch, '--animate', '-o', hostPath('/work/plain/birch.glb'));
  assertGrowsAsABirch(inGodot('plain', 'gltf', 'res://birch.glb'));
});

test('Blender and Godot show one LOD of a .glb', () => {
  newGodotProject('lods');
  assert.deepEqual(inBlender('lods/oak.glb', [oak, '--lods', 3, '--impostor', '--atlas']).shown, ['game-oak_LOD0']);
  assert.deepEqual(inGodot('lods', 'meshes', 'res://oak.glb'), ['game-oak_LOD0']);
});

/** Returns Godot's report, with its image and the kit's size. */
function runKit(name, file, kind, {options = [], ...settings} = {}) {
  sward('export', file, '--for', 'godot', ...options, '-o', hostPath(`/work/${name}`));
  const bytes = filesBelow(hostPath(`/work/${name}`)).reduce((sum, path) => sum + statSync(path).size, 0);
  const report = {bytes, ...inGodot(name, kind, 'res://sward_demo/demo.tscn', settings)};
  keepImage(`${name}-godot.png`);
  console.log(name, report);
  assert.ok(bytes < 100e6 && report.triangles < 2e6);
  if (kind === 'kit')
    assert.ok(report.blown > 0 && report.resting === 0 && report.trampled > 0);
  return {...report, image: readImage(hostPath(`/work/${name}-godot.png`))};
}

for (const renderer of ['forward_plus', 'gl_compatibility']) {
  test(`blades in Godot have Sward's roots, with ${renderer}`, () => {
    const sparse = (seed) => project(`sparse ${seed}`, {
      terrain: {size: [8, 8]}, camera: {eye: [0, 2.5, 2], target: [0, 0, 0]},
      grass: [{technique: 'blades', seed, density: 12, bladeWidth: 0.05, color: '#ffffff', tipColor: '#ffffff', areas: [{circle: [0, 0, 2]}]}],
    });
    const {image} = runKit(`sparse-${renderer}`, sparse(1), 'kit', {renderer, time: 3});
    // Only Sward's blades cast shadows, so this compares where the blades are: they are brighter than the ground.
    const [same, other] = [1, 2].map((seed) => {
      const {data} = render(`sparse-${seed}`, sparse(seed), '--time', 3, '--transparent', '--no-ground');
      const onBlades = image.data.filter((_, at) => at % 4 === 2 && data[at + 1] === 255);
      return onBlades.filter((blue) => blue > 205).length / onBlades.length;
    });
    assert.ok(same > 0.75 && other < same / 3, `${same} and ${other}`);
  });
}

test('the meadow and the game oak look alike in Sward, Godot and three.js', async (context) => {
  // The kits have clouds of their own, and no backdrop.
  const sky = {clouds: 0, backdrop: 'none'};
  const sample = JSON.parse(readFileSync(meadow));
  const clear = project('clear meadow', {...sample, sky: {...sample.sky, ...sky}});
  const lone = project('oak', {
    sky, terrain: {size: [400, 400]}, camera: {eye: [10, 4, 24], target: [0, 6.5, 0], fov: 38},
    species: [{name: 'Oak', file: resolve(oak)}], plants: [{species: 'Oak'}],
  });
  const browser = await launchBrowser();
  context.after(() => browser.close());
  // Every plant is fully grown by then.
  const time = 60;
  const rows = [];
  for (const [name, file] of [['meadow', clear], ['oak', lone]]) {
    const godot = runKit(name, file, name === 'meadow' ? 'kit' : 'view', {time});
    assert.ok(godot.trunks > 0 && godot.bytes < 8e6);
    const three = await withDemo(browser, exportTo(name, file, '--for', 'three'), SIZE, (page) => drawFrame(page, time));
    rows.push([render(name, file, '--time', time), godot.image, three]);
  }
  writeImage(join(imageFolder, 'comparison.png'), tileImages(rows));
  const differences = rows.flatMap(([expected, ...others]) => others.map((image) => differenceOf(image, expected, 16)));
  console.log(differences);
  assert.ok(differences.every(({mean, high}) => mean < 4 && high < 24));
});

test('a landscape looks alike in Sward, Godot and three.js, in summer and under snow', async (context) => {
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const rows = [];
  for (const season of [0.25, 0.75]) {
    const name = `landscape-${season}`;
    const everywhere = [{rect: [-30, -30, 60, 60]}];
    const file = project(name, {
      season, terrain: {size: [60, 60], hills: 1}, sky: {clouds: 0, backdrop: 'none'}, camera: {eye: [3, 6, 14], target: [0, 0, 0]},
      materials: [{pattern: 'soil', areas: everywhere}, {name: 'Gravel', pattern: 'gravel', color: '#867f73', filters: [{kind: 'water', mode: 'add', range: [-64, 1.5]}]}],
      water: [{kind: 'river', width: 4, points: [[-8, -32], [0, 0], [-6, 32]]}],
      grass: [{technique: 'blades', density: 150, areas: [{circle: [7, 2, 3]}]}],
      species: [{name: 'Birch', file: resolve('samples/species/game-birch.lsys')}],
      scatter: [{density: 1.5, species: [{species: 'Birch'}], areas: [{rect: [-30, -30, 60, 25]}]}],
    });
    const three = await withDemo(browser, exportTo(name, file, '--for', 'three'), SIZE, (page) => drawFrame(page, 60));
    rows.push([render(name, file, '--time', 60), runKit(name, file, 'view', {time: 60}).image, three]);
  }
  writeImage(join(imageFolder, 'landscape.png'), tileImages(rows));
  const differences = rows.flatMap(([expected, ...others]) => others.map((image) => differenceOf(image, expected, 32)));
  console.log(differences);
  assert.ok(differences.every(({mean}) => mean < 10));
});

test('200 growing chillies of 8 shapes take few draw calls and little memory', () => {
  const {species} = JSON.parse(readFileSync('tests/fixtures/inputs/chilli.sward.json'));
  const bed = project('bed', {
    terrain: {size: [20, 20]}, camera: {eye: [0, 3, 6.5], target: [0, 0, 0]}, species,
    plants: Array.from({length: 200}, (_, index) => ({
      species: species[0].name, seed: 1 + index % 8, start: index * 7 % 13, position: [0.4 * (index % 20) - 3.8, 0.4 * Math.floor(index / 20) - 1.8],
    })),
  });
  for (const renderer of ['forward_plus', 'gl_compatibility']) {
    const {drawCalls, bufferBytes, grown} = runKit(`bed-${renderer}`, bed, 'bed', {options: ['--animate'], renderer, time: 18});
    assert.ok(drawCalls <= 32 && grown > 0);
    assert.ok(renderer === 'forward_plus' || bufferBytes <= 30e6);
  }
});

test('a dressed level of 200 m fits its budget', () => {
  const {terrain, species, plants, ...forest} = JSON.parse(readFileSync('samples/forest.sward.json'));
  const level = project('level', {
    ...forest, terrain: {...terrain, size: [200, 200], hills: 4}, camera: {eye: [0, 14, 135], target: [0, 4, 60]},
    species: species.map((each) => ({...each, file: resolve('samples', each.file)})),
    plants: plants.filter(({position}) => position.every((metres) => Math.abs(metres) < 100)),
    grass: [{name: 'Grass', technique: 'blades', density: 250, areas: [{rect: [-100, -100, 200, 200]}]}],
  });
  assert.ok(runKit('level', level, 'view').trunks > 100);
});

test('a script waters, dries and prunes a plant, in any folder of a project', () => {
  const stages = [
    {id: 1, kind: 'seed', next: [2]}, {id: 2, kind: 'stage', name: 'Young', steps: 9, next: [3, 4, 5]},
    {id: 3, kind: 'stage', name: 'Ripe', steps: 5}, {id: 4, kind: 'water', name: 'Withered', water: 0}, {id: 5, kind: 'prune', name: 'Cut'}];
  const name = 'A "tree" ../樺';
  const file = project('tended', {
    wind: {speed: 0}, camera: {eye: [0, 7, 22], target: [0, 7, 0], fov: 45},
    species: [{name, rules: readFileSync(birch, 'utf8'), stages}], plants: [{species: name}],
  });
  newGodotProject('game');
  sward('export', file, '--for', 'godot', '--no-ground', '-o', hostPath('/work/game/art/plants'));
  const {water, dry, prune, waited, restored} = inGodot('game', 'tending', 'res://art/plants/sward/live/A_tree_樺.tscn');
  assert.deepEqual([water, dry, prune].map(({obeyed, stage}) => [obeyed, stage]), [[true, 'Ripe'], [true, 'Withered'], [true, 'Cut']]);
  [9, 14].forEach((age, index) => {
    const {data, width} = render('tended', file, '--age', age, '--transparent', '--no-ground');
    const top = Math.floor(data.findIndex((value, at) => at % 4 === 3 && value > 127) / 4 / width);
    assert.ok(Math.abs(water.tops[index] - top) <= 3, `${water.tops[index]} is not ${top}`);
  });
  assert.ok(prune.tops[1] > prune.tops[0]);
  assert.deepEqual([waited, restored], [['Young', true], [true, 'Ripe', true]]);
});
