// Checks the Unreal kit without the engine: decodes its files, runs its scripts against a stand-in for the `unreal`
// module, and compiles the Custom nodes that they build. Needs python3, mypy and glslangValidator.
// Run as: SWARD=build/bin/sward node tests/clients/unreal.test.js

import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {test} from 'node:test';
import {inflateSync} from 'node:zlib';
import {exportTo, filesBelow, folder, project, writeTemp} from './sward.js';
import {halfToFloat, readExr, readMeshes, readPng} from './unreal/files.js';
import {assertValid} from './validate.js';

const standIn = resolve('tests/clients/unreal');

function run(program, ...args) {
  const {status, stdout, stderr, error} = spawnSync(program, args, {encoding: 'utf8', maxBuffer: 1e8, env: {...process.env, MYPYPATH: standIn}});
  assert.equal(status, 0, `${error ?? ''}${stdout}${stderr}`);
  return stdout;
}

function exportKit(name, ...args) {
  const root = exportTo(name, ...args, '--for', 'unreal');
  const path = (file) => join(root, 'Sward', file);
  return {root, path, scene: JSON.parse(readFileSync(path('scene.json')))};
}

function runInEditor(...kits) {
  const {assets, actors} = JSON.parse(run('python3', '-B', join(standIn, 'run_kits.py'), folder, ...kits.map(({root}) => root)));
  return {assets, actors, all: (kind) => Object.values(assets).filter((asset) => asset.class === kind)};
}

const near = (actual, expected, tolerance) => assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const toUnreal = ([x, y, z]) => [100 * x, 100 * z, 100 * y];

const tree = ['steps: 5', 'material m = (bark: scaly)', 'axiom: ;(m) !(0.2) F(2) A(0.1)',
              'A(w) -> !(w) /(137) [+(50) F(0.6) ~leaf A(w / 2)] [-(40) F(0.5) ~leaf A(w / 2)] F(0.7) ~leaf'];
const garden = project('garden', {
  terrain: {size: [12, 5], hills: 1, hillSize: 3},
  obstacles: [{shape: 'box'}],
  species: [{name: 'Tree "1"', rules: tree}, {name: 'Reed', rules: ['axiom: F(0.3) ~leaf ~fruit']}],
  grass: [{name: 'Lawn', technique: 'blades', density: 245, areas: [{rect: [-6, -2.5, 12, 5]}]},
          {name: 'Reeds', species: 'Reed', density: 120, areas: [{rect: [0, 0, 1, 1]}]}],
  plants: [{species: 'Tree "1"', position: [2, 1], rotation: 30, start: 3, rate: 2, maturity: 0.5}],
});
const still = exportKit('a/kit', garden);
const growing = exportKit('b/kit', garden, '--animate');
const editor = runInEditor(still, growing);
const [stillMesh, growingMesh] = editor.actors.filter(({label}) => label.startsWith('Tree')).map(({mesh}) => editor.assets[mesh]);

test('the scripts pass mypy', () => {
  run('mypy', '--strict', '--cache-dir', join(folder, 'mypy'), ...filesBelow(still.root).filter((path) => path.endsWith('.py')));
});

test('the meshes are valid, and have named LODs with two materials and no textures', async () => {
  for (const path of [still, growing].flatMap(({root}) => filesBelow(root)).filter((name) => name.endsWith('.glb')))
    await assertValid(path);
  const {nodes, materials, images} = await assertValid(still.path(still.scene.forms[0].mesh));
  assert.deepEqual(nodes.map(({name}) => name.split('_').pop()), nodes.map((_, lod) => `LOD${lod}`));
  assert.deepEqual([materials.length, images], [2, undefined]);
  assert.equal(readMeshes(still.path(still.scene.layers[1].meshes[0]))[0].length, 1);
});

test('a landscape has square quads and whole components, and its maps match it', () => {
  const {size, scale, corner, colours} = still.scene.landscape;
  assert.deepEqual(size, [8 * 63 + 1, 4 * 63 + 1]);
  assert.equal(scale[0], scale[1]);
  near(504 * scale[0], 1200, 0.1);
  const [heights, weights, ground] = ['maps/heights.png', still.scene.layers[0].map, colours].map((file) => readPng(still.path(file)));
  assert.deepEqual([heights.width, heights.height, weights.width, weights.height], [...size, ...size]);
  near(ground.width / ground.height, 2, 0.05);

  const {position} = still.scene.plants[0];
  const [height] = heights.at(...[0, 1].map((axis) => Math.round((position[axis] - corner[axis]) / scale[axis])));
  near(corner[2] + (height - 32768) / 128 * scale[2], position[2], 1);
  // The ground ends at row 210.
  assert.ok(weights.at(50, 200)[0] > 128);
  assert.equal(weights.at(50, 212)[0], 0);
});

test('flat ground has a usable height scale', () => {
  const {path, scene: {landscape}} = exportKit('flat', project('flat', {terrain: {size: [3, 40]}}));
  assert.deepEqual([landscape.size, landscape.scale[2], landscape.corner[2]], [[64, 505], 100, 0]);
  assert.deepEqual(readPng(path('maps/heights.png')).at(9, 9), [32768]);
});

test('grass types keep their density under the limit', () => {
  for (const [index, density] of [245, 120].entries()) {
    const densities = editor.all('LandscapeGrassType')[index].grass_varieties.map((variety) => variety.grass_density.default);
    assert.ok(Math.max(...densities) <= 1000);
    // A blade has three triangles.
    const perInstance = index === 0 ? readMeshes(still.path(still.scene.layers[0].meshes[0]))[0][0].indices.length / 9 : 1;
    near(densities.reduce((sum, each) => sum + each) * perInstance / 100, density, 0.01);
  }
});

test('the materials of grass and scattered plants have their paint maps', () => {
  for (const [index, {paint}] of still.scene.layers.entries()) {
    const material = editor.assets[editor.assets[editor.all('LandscapeGrassType')[index].grass_varieties[0].grass_mesh].lods[0][0]];
    assert.equal(material.PaintExtent.b, paint.extent[2]);
    assert.deepEqual([material.ShapeMap, material.TintMap].map((path) => editor.assets[path].srgb), [false, false]);
  }
});

test('a tree has a trunk capsule, no hull, no Nanite, and an impostor as its last LOD', () => {
  assert.deepEqual([stillMesh.pipeline.collision, stillMesh.pipeline.build_nanite], [false, false]);
  const [capsule] = stillMesh.body_setup.agg_geom.sphyl_elems;
  const [radius, height] = still.scene.forms[0].trunk;
  near(capsule.radius, 100 * radius, 1e-6);
  near(capsule.center.z + capsule.length / 2 + capsule.radius, 100 * height, 1e-6);

  const parents = stillMesh.lods.map((slots) => slots.map((path) => editor.assets[path].parent.split('/').pop()).sort());
  assert.deepEqual([parents[0], parents.at(-1)], [['M_Bark', 'M_Foliage'], ['M_Impostor']]);
  assert.equal(stillMesh.screen_sizes.length, parents.length);
  assert.ok(stillMesh.screen_sizes.every((size, lod, all) => lod === 0 || size < all[lod - 1]));
});

test('two kits in folders of one name keep their own actors and assets, however often they are run', () => {
  assert.equal(editor.actors.length, 4);
  assert.equal(new Set(editor.actors.map(({mesh}) => mesh)).size, 4);
  const again = runInEditor(still, growing, still, growing);
  assert.deepEqual(again.actors, editor.actors);
  assert.deepEqual(again.assets, editor.assets);
});

test('the Custom nodes compile', () => {
  const nodes = editor.all('Material').flatMap(({nodes: all}) => all).filter((node) => node.class === 'MaterialExpressionCustom');
  const distinct = new Map(nodes.map((node) => [node.description, node]));
  assert.equal(distinct.size, 7);
  for (const [name, {code, links, additional_outputs: outputs}] of distinct) {
    // Unreal declares a pin as a parameter, and gives a texture a sampler.
    const pins = [...Object.entries(links), ...outputs.map((pin) => [pin.output_name, pin.output_type.at(-1)])];
    const declared = pins.map(([pin, floats]) => (floats ? `static float${floats > 1 ? floats : ''} ${pin};` : `Texture2D ${pin}; SamplerState ${pin}Sampler;`));
    // In glslang one method cannot call another, so the library goes before the function, and its methods become functions.
    const [, before, methods, after, body] = code.match(/^(.*)struct SwardLibrary \{(.*)\};\n(.*)SwardLibrary sward;(.*)$/s);
    const file = writeTemp(`${name}.hlsl`, [
      'cbuffer View { struct { float4x4 ViewToClip; float3 ViewForward; } ResolvedView; };',
      'float4 Texture2DSample(Texture2D image, SamplerState filter, float2 uv) { return image.Sample(filter, uv); }',
      ...declared, before, methods, after, `float3 node() {${body.replaceAll('sward.', '')}}`,
      'float4 main() : SV_Target { return float4(node(), 1.0); }'].join('\n'));
    const log = run('glslangValidator', '-D', '-V', '-S', 'frag', '-e', 'main', '--auto-map-bindings', '-o', `${file}.spv`, file);
    assert.doesNotMatch(log, /WARNING/);
  }
});

/** The elements of each LOD, by index, as Pivot Painter 2's material functions decode them, with their vertices. */
function decodePivots({path}, {mesh, pivotPainter}) {
  const [positions, axes] = [readExr(path(pivotPainter.positions)), readPng(path(pivotPainter.axes))];
  return readMeshes(path(mesh)).map((primitives) => {
    const elements = new Map();
    for (const primitive of primitives) {
      primitive[`TEXCOORD_${pivotPainter.uvChannel}`].forEach(([u, v], vertex) => {
        const [x, y] = [Math.floor(u * positions.width), Math.floor(v * positions.height)];
        const [place, axis, index] = [positions.at(x, y), axes.at(x, y), x + y * positions.width];
        if (!elements.has(index))
          elements.set(index, {pivot: place.slice(0, 3).map(halfToFloat), parent: place[3] - 1024, points: [],
                               axis: axis.slice(0, 3).map((value) => value / 127.5 - 1), extent: axis[3] / 255 * 2048});
        elements.get(index).points.push(toUnreal(primitive.POSITION[vertex]));
      });
    }
    const levelOf = (index) => (elements.get(index).parent === index ? 0 : 1 + levelOf(elements.get(index).parent));
    return [...elements].map(([index, element]) => ({...element, level: levelOf(index), parent: elements.get(element.parent)}));
  });
}

test('Pivot Painter data gives the pivot, direction, length and parent of each branch', () => {
  const kit = exportKit('fork', writeTemp('fork.lsys', 'axiom: !(0.2) F(2) [!(0.06) &(90) F(1) [!(0.02) ^(90) F(0.5) ~leaf] F(1)] F(2)'));
  const elements = decodePivots(kit, kit.scene.forms[0])[0].sort((a, b) => a.level - b.level);
  assert.deepEqual(elements.map(({level}) => level), [0, 1, 2, 3]);
  const [trunk, branch, twig, leaf] = elements;
  const outward = branch.axis.map(Math.round);
  assert.deepEqual([Math.hypot(...outward), Math.abs(outward[2])], [1, 0]);
  const [x, y] = outward.map((value) => 100 * value);
  for (const [element, pivot, axis, extent] of [[trunk, [0, 0, 0], [0, 0, 1], 400], [branch, [0, 0, 200], outward, 200], [twig, [x, y, 200], [0, 0, 1], 50]]) {
    near(distance(element.pivot, pivot), 0, 1);
    near(distance(element.axis, axis), 0, 0.02);
    near(element.extent, extent + 4, 5);
  }
  near(distance(leaf.pivot, [x, y, 250]), 0, 3);
});

test('Pivot Painter data keeps within four levels and 30,000 elements', () => {
  for (const elements of decodePivots(still, still.scene.forms[0])) {
    assert.equal(elements.filter(({level}) => level === 0).length, 1);
    assert.ok(elements.every(({level}) => level < 4));
  }
  assert.ok(decodePivots(still, still.scene.forms[0])[0].some(({level}) => level === 3));

  const rules = ['steps: 15', 'organ o = card()', 'axiom: F(2) A(1)', 'A(s) -> [+(50) /(80) f(s) A(0.8 * s)] [-(50) /(70) f(s) A(0.8 * s)]', 'interpret A(s) -> ~o(0.05)'];
  const kit = exportKit('crowded', writeTemp('crowded.lsys', rules.join('\n')));
  const count = decodePivots(kit, kit.scene.forms[0]).flat().length;
  assert.ok(count > 29900 && count <= 30000, `${count} elements`);
});

const integerAt = (image, x, y) => image.at(x, y).slice(0, 3).reduce((sum, byte) => 256 * sum + byte);

test('the keyframe image has every bit of the float texture', () => {
  const three = exportTo('three', garden, '--animate', '--for', 'three');
  const {file, size} = JSON.parse(readFileSync(join(three, 'sward/scene.json'))).models.find(({name}) => name.startsWith('Tree')).growth.texture;
  const floats = inflateSync(readFileSync(join(three, 'sward', file)));
  const image = readPng(growing.path(growing.scene.forms[0].growth.texture));
  assert.deepEqual([image.width, image.height], size.map((side) => 2 * side));
  for (let index = 0; index < floats.length / 4; ++index) {
    const [x, y, channel] = [(index >> 2) % 2048, index >> 13, index & 3];
    assert.equal(integerAt(image, x + 2048 * (channel & 1), 2 * y + (channel >> 1)), floats.readFloatLE(4 * index));
  }
});

test('a growing plant has its timing, its full bounds, and no triangle that Unreal would drop', () => {
  const [form] = growing.scene.forms;
  const timing = readPng(growing.path(form.growth.timing));
  const expected = [];
  for (let stage = form.growth.stages[0], start = 0; stage; start += stage.seconds, stage = form.growth.stages[stage.next[0]])
    expected.push(...stage.times.map((time, index) => [start + time, stage.keyframes[index]]));
  assert.equal(timing.width, expected.length);
  expected.forEach(([time, keyframe], x) => {
    near(integerAt(timing, x, 0) / (2 ** 24 - 1) * form.growth.seconds, time, 1e-3);
    near(integerAt(timing, x, 1) / 1024, keyframe, 1e-3);
  });
  assert.deepEqual(editor.actors.at(-1).component, {class: 'StaticMeshComponent', 0: 3, 1: 2, 2: 0.5});
  const texture = editor.assets[editor.assets[growingMesh.lods[0][0]].Keyframes];
  assert.deepEqual([texture.srgb, texture.compression_settings], [false, 'TC_VECTOR_DISPLACEMENTMAP']);
  assert.ok(growingMesh.high[2] + growingMesh.positive_bounds_extension.z > 100 * form.max[1]);

  for (const {indices, POSITION} of readMeshes(growing.path(form.mesh)).flat())
    for (let first = 0; first < indices.length; first += 3)
      assert.equal(new Set(indices.slice(first, first + 3).map((index) => `${POSITION[index]}`)).size, 3);
});

test('variants stand side by side', () => {
  const kit = exportKit('variants', writeTemp('tree.lsys', [...tree, 'interpret A(w) -> F(random(0.1, 0.5))'].join('\n')), '--variants', 3, '--no-ground');
  const {actors} = runInEditor(kit);
  assert.equal(new Set(actors.map(({mesh}) => mesh)).size, 3);
  assert.equal(new Set(actors.map(({location}) => JSON.stringify(location))).size, 3);
});
