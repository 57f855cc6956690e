// The Sward runtime. sward.h documents what each call does. A call that fails throws a SwardError.
// The offsets here are those of its structs in 32-bit WebAssembly.
import {SwardError, bufferAt, checked, floatsAt, readAll, readList, textAt, view, wasm, withBlock} from './memory.js';

export {SwardError};

/**
 * @typedef {{id: bigint, organ: string, module: string, position: number[], size: number, colour: number[], values: number[]}} Part
 * @typedef {{box?: boolean, centre: ArrayLike<number>, size: ArrayLike<number>, rotation?: number, leafArea?: number}} Volume
 * @typedef {{width: number, height: number, texels: Uint8Array}} Image
 * @typedef {{alphaCutoffs: number[], relief: number, twoSided: boolean, repeats: boolean, colours: Image | null, normals: Image | null, properties: Image | null}} Material
 * @typedef {{material: number, vertices: Float32Array, indices: Uint32Array}} Surface
 * @typedef {{surfaces: Surface[], keyframes: Float32Array, keyframeCount: number, limits: number[], min: number[], max: number[]}} Mesh
 */

/** Position, normal and colour take three floats each; UV, joint, UV per pose and flags take two. */
export const VERTEX_FLOATS = 17;
export const KEYFRAME_TEXTURE_WIDTH = 2048;

const frame = wasm._malloc(60);
const uintAt = (/** @type {number} */ address) => view().getUint32(address, true);
const textOrNull = (/** @type {number} */ address) => address === 0 ? null : textAt(address);

/**
 * @param {number} at
 * @returns {Part}
 */
const partAt = (at) => ({
  id: view().getBigUint64(at, true), organ: textAt(uintAt(at + 56)), module: textAt(uintAt(at + 60)),
  position: floatsAt(at + 8, 3), size: floatsAt(at + 20, 1)[0], colour: floatsAt(at + 24, 3), values: floatsAt(at + 36, 4),
});

/** @param {unknown} name */
function asName(name) {
  if (typeof name !== 'string')
    throw new SwardError(`expected a name as a string, but got ${Array.isArray(name) ? 'an array' : typeof name}`);
  return name;
}

/**
 * The C API cannot tell one kind of object from another.
 * @param {unknown} object
 * @param {typeof Species | typeof Scheduler} type
 */
function addressOf(object, type) {
  if (!(object instanceof type))
    throw new SwardError(`expected a ${type.name}`);
  return object.address;
}

/** @param {Volume[]} volumes */
function packVolumes(volumes) {
  if (volumes.some(({centre, size}) => centre?.length !== 3 || size?.length !== 3))
    throw new SwardError('a volume needs a "centre" and a "size", each an array of three numbers');
  const floats = new Float32Array(volumes.flatMap(({centre, size, rotation = 0, leafArea = 0}) =>
    [0, centre[0], centre[1], centre[2], size[0], size[1], size[2], rotation, leafArea]));
  volumes.forEach(({box}, index) => new Uint32Array(floats.buffer)[9 * index] = box ? 1 : 0);
  return floats;
}

/** Owns an object of the C API. Garbage collection frees it in time, and `dispose` at once. */
class Handle {
  static #registry = new FinalizationRegistry((/** @type {() => void} */ free) => free());
  #free;

  /**
   * @param {number} address
   * @param {(address: number) => void} free
   */
  constructor(address, free) {
    /** For this package's own use. */
    this.address = checked(address);
    this.#free = free.bind(null, address);
    Handle.#registry.register(this, this.#free, this);
  }

  dispose() {
    if (Handle.#registry.unregister(this))
      this.#free();
    this.address = 0;
  }
}

export class Species extends Handle {
  /** @param {ArrayBuffer | ArrayBufferView} bytes of a .plant file */
  static fromBytes(bytes) {
    return new Species(withBlock(bytes, wasm._sward_species_load), wasm._sward_species_free);
  }

  /** @param {string | URL} url of a .plant file */
  static async load(url) {
    const response = await fetch(url);
    if (!response.ok)
      throw new SwardError(`cannot load ${url}: ${response.status} ${response.statusText}`);
    return Species.fromBytes(await response.arrayBuffer());
  }

  get name() { return this.#names(0)[0]; }
  get stageNames() { return this.#names(1); }
  get paramNames() { return this.#names(2); }
  get organNames() { return this.#names(3); }

  /** A .plant file. */
  save() {
    return new Uint8Array(readAll((out, capacity) => wasm._sward_species_save(this.address, out, capacity), 1, bufferAt));
  }

  /** @param {{modules?: number, triangles?: number, megabytes?: number, seconds?: number}} limits for the plants to come */
  setLimits({modules = 0, triangles = 0, megabytes = 0, seconds = 0}) {
    const values = new Uint32Array([modules, triangles, megabytes, 0]);
    new Float32Array(values.buffer)[3] = seconds;
    checked(withBlock(values, (at) => wasm._sward_species_set_limits(this.address, at)));
  }

  /** @param {number | bigint} [seed] without one, the seed that was exported */
  createPlant(seed = -1) {
    return new Plant(this, wasm._sward_plant_create(this.address, BigInt(seed)));
  }

  /** @param {ArrayBuffer | ArrayBufferView} save from `Plant.save` */
  restorePlant(save) {
    return new Plant(this, withBlock(save, (at, size) => wasm._sward_plant_restore(this.address, at, size)));
  }

  /**
   * @param {number} strength from 0 to 1
   * @param {number | bigint} seed
   */
  mutate(strength, seed) {
    return new Species(wasm._sward_species_mutate(this.address, strength, BigInt(seed)), wasm._sward_species_free);
  }

  /**
   * @param {Species} other
   * @param {number | bigint} seed
   */
  cross(other, seed) {
    return new Species(wasm._sward_species_cross(this.address, addressOf(other, Species), BigInt(seed)), wasm._sward_species_free);
  }

  /** @returns {Material[]} the foliage, then each bark */
  materials() {
    const imageAt = (/** @type {number} */ at) => uintAt(at) === 0 ? null
      : {width: uintAt(at), height: uintAt(at + 4), texels: new Uint8Array(bufferAt(uintAt(at + 8), 4 * uintAt(at) * uintAt(at + 4)))};
    return readList((out, capacity) => wasm._sward_species_materials(this.address, out, capacity), 68, (at) => ({
      alphaCutoffs: floatsAt(at, 4), relief: floatsAt(at + 16, 1)[0], twoSided: uintAt(at + 20) > 0, repeats: uintAt(at + 24) > 0,
      colours: imageAt(at + 32), normals: imageAt(at + 44), properties: imageAt(at + 56),
    }));
  }

  /** @param {number} kind */
  #names(kind) {
    const names = [];
    for (let name; (name = textOrNull(checked(wasm._sward_species_name(this.address, kind, names.length)))) !== null;)
      names.push(name);
    return names;
  }
}

/** Builds the meshes of its plants ahead of time, within the time that `run` is given. */
export class Scheduler extends Handle {
  constructor() {
    super(wasm._sward_scheduler_create(0), wasm._sward_scheduler_free);
  }

  /**
   * Returns whether work is left.
   * @param {number} milliseconds
   */
  run(milliseconds) {
    return checked(wasm._sward_scheduler_run(this.address, milliseconds / 1000)) === 1;
  }
}

/** Positions are in metres from its root. */
export class Plant extends Handle {
  /**
   * Use `Species.createPlant` or `Species.restorePlant`.
   * @param {Species} species
   * @param {number} address
   */
  constructor(species, address) {
    super(address, wasm._sward_plant_free);
    this.species = species;
  }

  /** In seconds of its timeline. */
  get time() { return Number(wasm._sward_plant_time(this.address)); }
  /** In growth steps. */
  get age() { return Number(wasm._sward_plant_age(this.address)); }
  get stage() { return textAt(checked(wasm._sward_plant_stage(this.address))); }
  get awaitedSignal() { return textOrNull(checked(wasm._sward_plant_awaited_signal(this.address))); }

  save() { return new Uint8Array(this.#read(wasm._sward_plant_save, 1)); }
  /** @param {number} seconds */
  advance(seconds) { checked(wasm._sward_plant_advance(this.address, seconds)); }

  /**
   * @param {string} name "water", "light" or a param
   * @param {number} value
   */
  set(name, value) { this.#callWith(asName(name), wasm._sward_plant_set, value); }

  /** @param {string} name as for `set`, "age", or an organ to count */
  get(name) {
    this.#callWith(asName(name), wasm._sward_plant_get, frame);
    return view().getFloat64(frame, true);
  }

  /** @param {string} name */
  signal(name) { this.#callWith(asName(name), wasm._sward_plant_signal); }
  /** @param {string} stage */
  go(stage) { this.#callWith(asName(stage), wasm._sward_plant_go); }

  /** The next stage that has started or ended, or null. */
  pollStage() {
    const stage = textOrNull(checked(wasm._sward_plant_poll_stage(this.address, frame)));
    return stage === null ? null : {stage, ended: uintAt(frame) > 0};
  }

  /**
   * @param {ArrayLike<number>} origin
   * @param {ArrayLike<number>} direction
   * @param {number} [stemMargin]
   */
  raycast(origin, direction, stemMargin = 0) {
    const block = new Float32Array(6 + 16);
    block.set([origin[0], origin[1], origin[2], direction[0], direction[1], direction[2]]);
    return withBlock(block, (at) => checked(wasm._sward_plant_raycast(this.address, at, at + 12, stemMargin, at + 24)) === 1 ? partAt(at + 24) : null);
  }

  /** @param {string} [name] without one, all organs */
  organs(name) {
    return withBlock(asName(name ?? ''), (text) => readList((out, capacity) => wasm._sward_plant_organs(this.address, name ? text : 0, out, capacity), 64, partAt));
  }

  /** @param {bigint} id */
  pick(id) { checked(wasm._sward_plant_pick(this.address, id)); }
  /** @param {string} organs separated by commas */
  harvest(organs) { this.#callWith(asName(organs), wasm._sward_plant_harvest); }
  /** @param {bigint} id */
  cut(id, buds = 2) { checked(wasm._sward_plant_cut(this.address, id, buds)); }
  /** @param {ArrayLike<number>} point in the units of `segments` */
  cutAt(point) { checked(wasm._sward_plant_cut_at(this.address, point[0], point[1], point[2])); }
  /** @param {Volume} volume */
  trim(volume, {keepsInside = false, buds = 1.5} = {}) { this.#callWith(packVolumes([volume]), wasm._sward_plant_trim, Number(keepsInside), buds); }
  /** @param {Volume[]} volumes the obstacles, and with a `leafArea` the neighbours */
  setSurroundings(volumes) { this.#callWith(packVolumes(volumes), wasm._sward_plant_set_surroundings, volumes.length); }

  /** @returns {Volume} */
  crown() {
    checked(wasm._sward_plant_crown(this.address, frame));
    return {centre: floatsAt(frame + 4, 3), size: floatsAt(frame + 16, 3), leafArea: floatsAt(frame + 32, 1)[0]};
  }

  colliders() {
    return readList((out, capacity) => wasm._sward_plant_colliders(this.address, out, capacity), 28,
                    (at) => ({from: floatsAt(at, 3), to: floatsAt(at + 12, 3), radius: floatsAt(at + 24, 1)[0]}));
  }

  /** Seven floats each: from, to and width. */
  segments() { return new Float32Array(this.#read(wasm._sward_plant_segments, 28)); }
  /** The metres in one unit of `segments`. */
  scale() { return Number(checked(wasm._sward_plant_scale(this.address))); }
  word() { return readAll((out, capacity) => wasm._sward_plant_word(this.address, out, capacity), 1, textAt); }

  /** @param {Scheduler | null} scheduler */
  setScheduler(scheduler) { checked(wasm._sward_plant_set_scheduler(this.address, scheduler ? addressOf(scheduler, Scheduler) : 0)); }
  /** @param {number} lod from 0 to 2 */
  setLod(lod) { checked(wasm._sward_plant_set_lod(this.address, lod)); }

  /** Call it in each frame, and `mesh` when the revision has changed. */
  frame() {
    checked(wasm._sward_plant_frame(this.address, frame));
    return {revision: uintAt(frame), keyframe: view().getFloat32(frame + 4, true), isCurrent: uintAt(frame + 8) > 0};
  }

  /** @returns {Mesh} */
  mesh() {
    this.frame();
    const mesh = {keyframeCount: uintAt(frame + 12), limits: floatsAt(frame + 20, 4), min: floatsAt(frame + 36, 3), max: floatsAt(frame + 48, 3)};
    let index = 0;
    const surfaces = readList((out, capacity) => wasm._sward_plant_surfaces(this.address, out, capacity), 12, (sizes) => {
      const [vertexBytes, indexBytes] = [4 * VERTEX_FLOATS * uintAt(sizes + 4), 4 * uintAt(sizes + 8)];
      return withBlock(vertexBytes + indexBytes, (at) => {
        checked(wasm._sward_plant_read_surface(this.address, index++, at, at + vertexBytes, sizes));
        return {material: uintAt(sizes), vertices: new Float32Array(bufferAt(at, vertexBytes)), indices: new Uint32Array(bufferAt(at + vertexBytes, indexBytes))};
      });
    });
    return {...mesh, surfaces, keyframes: new Float32Array(this.#read(wasm._sward_plant_keyframes, 4))};
  }

  /**
   * @param {string | ArrayBufferView} content the function's second argument
   * @param {(...values: number[]) => number} call
   * @param {number[]} rest
   */
  #callWith(content, call, ...rest) {
    checked(withBlock(content, (at) => call(this.address, at, ...rest)));
  }

  /**
   * @param {(...values: number[]) => number} call
   * @param {number} itemSize
   */
  #read(call, itemSize) {
    return readAll((out, capacity) => call(this.address, out, capacity), itemSize, (at, count) => bufferAt(at, count * itemSize));
  }
}
