// Unity cannot run here, so this compiles the Unity kit's scripts and shaders against the stand-ins in unity/, and runs the
// scripts in Mono. Needs mcs, mono and glslangValidator.
// Run as: SWARD=build/bin/sward node tests/clients/unity.test.js

import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {existsSync, mkdirSync, readFileSync} from 'node:fs';
import {basename, dirname, join, relative, resolve} from 'node:path';
import {test} from 'node:test';
import {exportTo, filesBelow, folder, project, writeTemp} from './sward.js';

const standIns = resolve('tests/clients/unity');
const packageOf = (kit) => join(kit, 'Packages~/com.sward.kit');
const filesOf = (path, extension) => filesBelow(path).filter((file) => file.endsWith(extension));
const textOf = (path) => readFileSync(path, 'utf8');
const sceneOf = (kit) => JSON.parse(textOf(join(kit, 'Sward/scene.json')));

function run(program, ...args) {
  const {status, error, stdout, stderr} = spawnSync(program, args, {cwd: folder, encoding: 'utf8'});
  assert.equal(status, 0, `${program}: ${error ?? stdout + stderr}`);
}

mkdirSync(join(folder, 'Assets'));
const exportKit = (name, members, ...options) => exportTo(`Assets/${name}`, project(name, members), '--for', 'unity', ...options);

// Only its bark has a normal map, so glTFast gives each LOD two renderers.
const tree = {
  name: 'Érable "1"',
  rules: [
    'steps: 6', 'material m = (bark: scaly)', `organ o = card(image: "${resolve('tests/fixtures/inputs/tex/leaf.png')}")`,
    'axiom: [;(m) F] f A', 'A -> /(random(0, 360)) [+(40) F ~o A] [;(m) F] f A',
  ],
};
const lawn = {name: 'Lawn', density: 900, technique: 'blades', areas: [{rect: [0, 0, 2, 2]}]};
const saplings = {name: 'Saplings', species: tree.name, density: 1, areas: [{rect: [0, 0, 2, 2]}]};
const garden = exportKit('Garden', {
  terrain: {size: [16, 8]}, grass: [lawn, saplings], obstacles: [{shape: 'box'}],
  species: [{...tree, variants: 2}], plants: [{species: tree.name}, {species: tree.name, position: [2, 2]}],
}, '--budget', 0);

const meadowOf = (side) => ({...lawn, density: 20, areas: [{rect: [-side / 2, -side / 2, side, side]}]});
const field = exportKit('Field', {terrain: {size: [8, 8]}, grass: [meadowOf(8), saplings], species: [tree]});
const laterField = exportKit('LaterField', {terrain: {size: [32, 32], hills: 1}, grass: [meadowOf(32)]});
const steppe = exportTo('Assets/Steppe', 'tests/fixtures/formats/v1/garden.sward.json', '--for', 'unity');

const crop = {
  name: 'Crop', variants: 1, rules: ['axiom: F A', 'A -> /(137) [+(40) F ~leaf] F A'],
  stages: [
    {kind: 'seed', name: 'Seed', next: [2]},
    {kind: 'stage', name: 'Young', steps: 3, next: [3, 4, 5]},
    {kind: 'water', name: 'Watered', next: [6]},
    {kind: 'water', name: 'Dry', water: 0, next: [6]},
    {kind: 'prune', name: 'Pruned', next: [6]},
    {kind: 'stage', name: 'Ripe', steps: 2},
  ].map((stage, index) => ({id: index + 1, ...stage})),
};
const bed = exportKit('Bed', {
  terrain: {size: [8, 8]}, species: [crop],
  plants: Array.from({length: 600}, (_, index) => ({species: 'Crop', position: [index / 200, 0], start: index / 600})),
}, '--animate');

test('the scripts compile, and those for a game need no UnityEditor', () => {
  const scripts = (part) => filesOf(join(packageOf(garden), part), '.cs');
  run('mcs', '-warnaserror', '-out:checks.exe', ...scripts(''), ...filesOf(standIns, '.cs'));
  assert.deepEqual(scripts('Runtime').filter((file) => textOf(file).includes('UnityEditor')), []);
  run('mcs', '-target:library', '-out:stages.dll', join(packageOf(garden), 'Runtime/StageMachine.cs'));
});

for (const [name, check, ...kits] of [
  ['each LOD has all its renderers', 'Lods', garden],
  ['other pipelines get the plain materials', 'WithoutUrp', garden],
  ['two kits do not replace each other', 'TwoKits', garden, bed],
  ['details keep their density within the cap', 'Details', garden],
  ['details get their paint maps', 'Paint', garden],
  ['without URP, details have the mean paint', 'MeanPaint', steppe],
  ['building again keeps what was sculpted and painted', 'TerrainEdits', field, laterField],
  ['the wind map gets the gusts and the footprints', 'Wind', garden],
  ['live plants are drawn instanced', 'Crowd', bed],
  ['a live plant follows its stages', 'Stages', bed],
]) {
  test(name, () => run('mono', 'checks.exe', packageOf(garden), check, ...kits.map((kit) => relative(folder, join(kit, 'Sward/scene.json')))));
}

test('all code is in one package, which Unity skips inside Assets', () => {
  const code = filesBelow(join(folder, 'Assets')).filter((file) => /\.(cs|shader|hlsl|asmdef)$/.test(file));
  assert.deepEqual(code.filter((file) => !file.includes('/Packages~/')), []);
  const contentsOf = (kit) => filesBelow(packageOf(kit)).map((file) => [relative(kit, file), textOf(file)]);
  assert.deepEqual(contentsOf(garden), contentsOf(bed));
  const guids = filesBelow(packageOf(garden)).filter((file) => !file.endsWith('.meta'))
    .map((file) => textOf(`${file}.meta`).match(/^guid: ([0-9a-f]{32})$/m)[1]);
  assert.equal(new Set(guids).size, guids.length);
});

test('meshes link to shared textures, and every texture is used', () => {
  for (const kit of [garden, bed]) {
    const {materials, forms} = sceneOf(kit);
    for (const file of filesOf(kit, '.glb').filter((path) => !path.endsWith('Objects.glb'))) {
      const bytes = readFileSync(file);
      assert.equal(bytes.readUInt32LE(8), bytes.length);
      const gltf = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
      const linked = (slot) => slot ? resolve(dirname(file), decodeURI(gltf.images[gltf.textures[slot.index].source].uri)) : '';
      assert.ok(gltf.materials.length <= 2);
      for (const {name, pbrMetallicRoughness, normalTexture} of gltf.materials) {
        const {colours, normals} = materials.find((material) => material.name === name);
        const links = [linked(pbrMetallicRoughness.baseColorTexture), linked(normalTexture)];
        // A growing mesh has no tangents, so only the kit's own material has its normal map.
        assert.deepEqual(links.map((path) => existsSync(path) ? basename(path) : path), [colours, file.endsWith('_growth.glb') ? '' : normals]);
      }
    }
    const named = [...materials.flatMap(({colours, normals, properties}) => [colours, normals, properties]), ...forms.map(({growth}) => growth?.texture)];
    assert.deepEqual(filesBelow(join(kit, 'Sward/textures')).map((file) => basename(file)).sort(), named.filter(Boolean).map((file) => basename(file)).sort());
  }
});

test('--variants gives a shape for each seed', () => {
  const {forms, plants} = sceneOf(exportTo('variants', writeTemp('tree.lsys', tree.rules.join('\n')), '--for', 'unity', '--variants', 3, '--animate'));
  assert.deepEqual(plants.map(({form}) => form), [0, 1, 2]);
  assert.ok(forms.every(({growth}) => growth.keyframeCount > 1));
});

test('every pass compiles, with its keywords off and on', () => {
  const shaders = filesOf(packageOf(garden), '.shader');
  const withIncludes = (code) => code.replace(/#include "(.*)"/g, (_, name) =>
    name.startsWith('Packages/') ? '' : withIncludes(textOf(join(dirname(shaders[0]), name))));
  const passes = shaders.flatMap((file) => [...textOf(file).matchAll(/HLSLPROGRAM(.*?)ENDHLSL/gs)].map((match) => match[1]));
  assert.equal(passes.length, 4 * 4 + 1);
  for (const pass of passes) {
    const keywords = [...pass.matchAll(/#pragma multi_compile\w* _ .*?(\w+)$/gm)].map((match) => `-D${match[1]}`);
    const file = writeTemp('pass.hlsl', textOf(join(standIns, 'urp.hlsl')) + withIncludes(pass.replace(/#pragma.*/g, '')));
    for (const defines of [[], [...keywords, '-DUNITY_INSTANCING_ENABLED', '-DUNITY_REVERSED_Z=1']])
      for (const [, stage, entry] of pass.matchAll(/#pragma (vert|frag)\w+ (\w+)/g))
        run('glslangValidator', '-D', '-V', '-Od', '--auto-map-bindings', '-S', stage, '-e', entry, ...defines, '-o', 'pass.spv', file);
  }
});
