// Light and shadow. One small shader draws every solid, and works per corner and not per pixel. It compiles at once,
// and stays quick where there is no graphics card.
import * as THREE from "three";

const SKY = { color: 0xf5f9ff, ground: 0xaab4c6, strength: 2.1, from: new THREE.Vector3(0, -0.4, 1).normalize() };
const SUN = { color: 0xfffaf0, strength: 1.55, from: new THREE.Vector3(-0.68, -0.4, 1.3).normalize() };

const vector = (values: Iterable<number>) => `vec3(${[...values].map((value) => value.toFixed(4))})`;
const light = (color: number, strength: number) => vector(new THREE.Color(color).multiplyScalar(strength / Math.PI));

// A shadow is its solid, pressed flat along the sun's rays. Markings on the floor lie under it, and cast none.
const vertexShader = `
uniform mat4 projectionMatrix, modelMatrix, viewMatrix;
uniform vec4 ground;
uniform float opacity;
uniform bool shadow;
in vec3 position, normal, instanceColor;
in mat4 instanceMatrix;
centroid out vec4 shade;
const vec3 sun = ${vector(SUN.from)};

void main() {
  vec4 place = modelMatrix * (instanceMatrix * vec4(position, 1));
  if (shadow) {
    bool casts = instanceMatrix[3].z + length(instanceMatrix[2].xyz) > 0.1;
    vec2 cast_at = clamp(place.xy - sun.xy / sun.z * max(place.z, 0.0), ground.xy, ground.zw);
    place.xyz = vec3(casts ? cast_at : ground.xy, 0.04);
    shade = vec4(0.12, 0.18, 0.32, opacity);
  } else {
    mat3 m = mat3(instanceMatrix);
    vec3 facing = normalize(m * (normal / (vec3(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2])) + 1e-12)));
    float open = 0.5 + 0.5 * dot(facing, ${vector(SKY.from)});
    vec3 light = mix(${light(SKY.ground, SKY.strength)}, ${light(SKY.color, SKY.strength)}, open);
    light += max(dot(facing, sun), 0.0) * ${light(SUN.color, SUN.strength)};
    shade = vec4(instanceColor * pow(light, vec3(1.0 / 2.2)), opacity);
  }
  gl_Position = projectionMatrix * (viewMatrix * place);
}`;

const fragmentShader = `
precision mediump float;
centroid in vec4 shade;
out vec4 color;
void main() { color = shade; }`;

/** Left, bottom, right and top of the floor, where shadows end. */
export const shadowLimits = new THREE.Vector4();

function material(opacity: number, shadow = false) {
  return new THREE.RawShaderMaterial({
    vertexShader,
    fragmentShader,
    glslVersion: THREE.GLSL3,
    uniforms: { opacity: { value: opacity }, shadow: { value: shadow }, ground: { value: shadowLimits } },
    transparent: opacity < 1,
    depthWrite: opacity === 1,
  });
}

export const OPAQUE = material(1);
export const GLASS = material(0.28);
/** The stencil keeps shadows that overlap from adding up. */
export const SHADOW = Object.assign(material(0.14, true), {
  stencilWrite: true,
  stencilRef: 1,
  stencilFunc: THREE.NotEqualStencilFunc,
  stencilZPass: THREE.ReplaceStencilOp,
});

/** The same light, for shapes from files, which bring their own materials. */
export function lamps() {
  const sky = new THREE.HemisphereLight(SKY.color, SKY.ground, SKY.strength);
  const sun = new THREE.DirectionalLight(SUN.color, SUN.strength);
  sky.position.copy(SKY.from);
  sun.position.copy(SUN.from);
  return [sky, sun];
}
