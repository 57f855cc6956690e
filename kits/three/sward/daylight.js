// Sward's sun, sky and tone curve. The plants do not need them, and work under any lights.
import * as THREE from 'three';

import {common, skyDome, toneMap} from './shaders.js';

/**
 * Sward's default tone map.
 * @param {THREE.WebGLRenderer} renderer
 */
export function useSwardToneMapping(renderer) {
  THREE.ShaderChunk.tonemapping_pars_fragment = THREE.ShaderChunk.tonemapping_pars_fragment.replace(
      'vec3 CustomToneMapping( vec3 color ) { return color; }',
      `${toneMap}\nvec3 CustomToneMapping(vec3 color) { return swardToneMap(toneMappingExposure * color); }`);
  renderer.toneMapping = THREE.CustomToneMapping;
}

export class Daylight extends THREE.Group {
  #sun = new THREE.DirectionalLight();
  #toSun = new THREE.Vector3();
  #fog;
  #fogPerMetre;

  /** @param {Record<string, any>} sky the `sky` of scene.json */
  constructor(sky) {
    super();
    const colour = (/** @type {string} */ name) => new THREE.Color().fromArray(sky[name]);
    this.#toSun.fromArray(sky.toSun);
    this.#fogPerMetre = sky.fogPerMetre;
    // three.js mixes in the fog after tone mapping.
    this.#fog = new THREE.FogExp2(colour('horizon').multiplyScalar(0.9 / Math.max(1, ...sky.horizon)), 0);
    // Its lights are divided by pi.
    this.#sun.color = colour('sun');
    this.#sun.intensity = Math.PI;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);

    const uniforms = Object.fromEntries(['toSun', 'sun', 'skyAmbient'].map((name) => [name, {value: new THREE.Vector3().fromArray(sky[name])}]));
    const dome = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.ShaderMaterial({
      uniforms: {...uniforms, clouds: {value: sky.clouds}, clear_sky: {value: sky.clearSky}},
      side: THREE.BackSide,
      depthWrite: false,
      vertexShader: `
        varying vec3 direction;
        void main() {
          direction = position;
          gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
        }`,
      fragmentShader: `${common}
        uniform vec3 toSun, sun, skyAmbient, clear_sky[70];
        uniform float clouds;
        varying vec3 direction;
        ${skyDome}
        void main() {
          gl_FragColor = vec4(swardSky(normalize(direction), toSun, sun, skyAmbient, clouds), 1.0);
          #include <tonemapping_fragment>
          #include <colorspace_fragment>
        }`,
    }));
    dome.frustumCulled = false;
    dome.renderOrder = 1;
    this.add(this.#sun, this.#sun.target, dome, new THREE.HemisphereLight(colour('skyAmbient'), colour('groundAmbient'), Math.PI));
  }

  /**
   * Fits the shadow map and the haze to the view.
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {THREE.Vector3} target
   */
  follow(scene, camera, target) {
    const distance = camera.position.distanceTo(target);
    const radius = Math.min(1.5 * distance, 150);
    this.#sun.target.position.copy(target);
    this.#sun.position.copy(target).addScaledVector(this.#toSun, 3 * radius);
    Object.assign(this.#sun.shadow.camera, {left: -radius, right: radius, bottom: -radius, top: radius, far: 6 * radius}).updateProjectionMatrix();
    this.#sun.shadow.normalBias = radius / 700;
    this.#sun.shadow.bias = -4e-4;
    // Its fog grows with the square of the distance. This matches Sward's at three times that of the target.
    this.#fog.density = Math.sqrt(this.#fogPerMetre / Math.max(3 * distance, 100));
    scene.fog = this.#fog;
  }
}
