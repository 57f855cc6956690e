// Run as: SWARD=build/bin/sward node tests/clients/three.test.js
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';

import {AnimationMixer, Box3, LoopOnce, Texture, Triangle, Vector3} from 'three';
import {GLTFLoader} from 'three/addons/loaders/GLTFLoader.js';

import {exportTo, exported, written} from './sward.js';

// Node cannot decode images.
const loader = new GLTFLoader().register(() => ({name: 'blank textures', loadTexture: async () => new Texture()}));
const load = (bytes) => loader.parseAsync(bytes.buffer, '');

function playerOf(scene, clip) {
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(clip).setLoop(LoopOnce);
  action.clampWhenFinished = true;
  return (seconds) => {
    action.reset().play();
    mixer.setTime(seconds);
    return new Shape(scene);
  };
}

const nearest = new Vector3();
const distanceTo = ({triangle, size}, point, most) =>
  triangle.a.distanceTo(point) > size + most ? Infinity : triangle.closestPointToPoint(point, nearest).distanceTo(point);

/** What a scene shows: its triangles that have an area. An organ is a connected piece of a two-sided material. */
class Shape {
  points = [];
  faces = [];
  organs = [];

  constructor(scene) {
    scene.updateMatrixWorld();
    scene.traverse((mesh) => mesh.isMesh && this.#add(mesh));
    this.height = this.points.reduce((top, {y}) => Math.max(top, y), 0);
  }

  #add(mesh) {
    const {attributes: {position}, index: {array: corners}} = mesh.geometry;
    const points = Array.from({length: position.count}, (_, index) => mesh.localToWorld(mesh.getVertexPosition(index, new Vector3())));
    const leaders = points.map((_, index) => index);
    const leaderOf = (index) => (leaders[index] === index ? index : (leaders[index] = leaderOf(leaders[index])));
    const shown = new Set();
    for (let first = 0; first < corners.length; first += 3) {
      const own = [...corners.subarray(first, first + 3)];
      const triangle = new Triangle(...own.map((index) => points[index]));
      if (triangle.getArea() < 1e-9)
        continue;
      for (const index of own) {
        shown.add(index);
        leaders[leaderOf(index)] = leaderOf(own[0]);
      }
      const size = Math.max(triangle.a.distanceTo(triangle.b), triangle.a.distanceTo(triangle.c));
      this.faces.push({triangle, size, ofStem: !mesh.material.side});
    }
    const pieces = new Map();
    for (const index of shown) {
      this.points.push(points[index]);
      if (mesh.material.side)
        (pieces.get(leaderOf(index)) ?? pieces.set(leaderOf(index), []).get(leaderOf(index))).push(points[index]);
    }
    for (const piece of pieces.values()) {
      const box = new Box3().setFromPoints(piece);
      this.organs.push({points: piece, centre: box.getCenter(new Vector3()), length: box.min.distanceTo(box.max)});
    }
  }

  /** How many points of `other` are further than `reach`. A growing stem has all the rings that it ever needs, so faces count too. */
  strays(other, reach) {
    const cellOf = ({x, y, z}, step = 13) => [x / reach + (step % 3), y / reach + Math.floor(step / 3) % 3, z / reach + Math.floor(step / 9)]
      .reduce((key, value) => key * 4096 + Math.floor(value), 0);
    const cells = new Map();
    for (const point of this.points)
      (cells.get(cellOf(point)) ?? cells.set(cellOf(point), []).get(cellOf(point))).push(point);
    const around = Array.from({length: 27}, (_, step) => (step + 13) % 27);
    return other.points.filter((point) => !around.some((step) => cells.get(cellOf(point, step))?.some((own) => own.distanceTo(point) <= reach)))
      .filter((point) => !this.faces.some((face) => distanceTo(face, point, reach) <= reach)).length;
  }

  gapOf({points, centre, length}) {
    let gap = length;
    for (const face of this.faces)
      if (face.ofStem && face.triangle.a.distanceTo(centre) < face.size + length / 2 + gap)
        for (const point of points)
          gap = Math.min(gap, distanceTo(face, point, gap));
    return gap;
  }
}

function assertAlike(played, still, when) {
  const reach = 0.01 * still.height;
  assert.ok(still.points.length > 0);
  assert.deepEqual([still.strays(played, reach), played.strays(still, reach)], [0, 0], `vertices stray ${when}`);
  // The rules may put an organ away from its stem, so the still says how large the gap should be.
  for (const organ of played.organs.filter((_, index) => index % Math.ceil(played.organs.length / 150) === 0)) {
    const twin = still.organs.reduce((a, b) => (a.centre.distanceTo(organ.centre) < b.centre.distanceTo(organ.centre) ? a : b));
    assert.ok(played.gapOf(organ) <= still.gapOf(twin) + organ.length / 10, `an organ leaves its stem ${when}`);
  }
}

// Its stem is thin, since a growing mesh has caps inside some of its joints.
const curl = written('curl.lsys', 'steps: 4\naxiom: !(0.014)F(0.4)A\nA -> +(10)F(0.4)[&(60)~leaf(0.2)]/(70)A\n+(a) -> +(a + 25)');
for (const [file, steps, ...options] of [
  ['samples/species/game-birch.lsys', 14],
  ['samples/species/game-birch.lsys', 14, '--split'],
  ['samples/species/sunflower.lsys', 19],
  [curl, 4],
]) {
  test(`${file} ${options} grows as Sward draws it`, async () => {
    const {scene, animations} = await load(exported('growing.glb', file, '--animate', ...options));
    assert.deepEqual(animations.map(({name, duration}) => [name, duration]), [['grow', steps + 1]]);
    assertAlike(new Shape(scene), new Shape((await load(exported('still.glb', file))).scene), 'before it plays');

    const shapeAt = playerOf(scene, animations[0]);
    assert.equal(shapeAt(0).points.length, 0);
    for (const age of [1, 1.3, 2.5, 3.85, 6.25, 9, 11.6, 13.1, 17.4].filter((age) => age < steps).concat(steps))
      assertAlike(shapeAt(age + 1), new Shape((await load(exported('still.glb', file, '--age', age))).scene), `at age ${age}`);
  });
}

test('each clip of a crop leads from one stage to the next', async () => {
  const kit = exportTo('crop', 'samples/drought.sward.json', '--for', 'crop');
  const [stages, clips] = await Promise.all(['stages.glb', 'clips.glb'].map((name) => load(new Uint8Array(readFileSync(join(kit, name))))));
  const {links} = JSON.parse(readFileSync(join(kit, 'crop.json')));
  const named = (scene, name) => scene.children.find((node) => node.userData.name === name);
  assert.equal(new Shape(clips.scene).points.length, 0);
  for (const {from, to, clip, seconds} of links.slice(2)) {
    const shapeAt = playerOf(named(clips.scene, clip), clips.animations.find(({name}) => name === clip));
    assertAlike(shapeAt(0), new Shape(named(stages.scene, from)), `at the start of ${clip}`);
    assertAlike(shapeAt(seconds), new Shape(named(stages.scene, to)), `at the end of ${clip}`);
  }
});
