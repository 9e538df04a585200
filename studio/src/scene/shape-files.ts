// Elements' own shapes, from glTF and .3ds files in the model's folder.
import * as THREE from "three";
import { getFile } from "../engine/api";
import type { Source } from "../engine/messages";
import { SHADOW } from "./light";

/** The file's scene, upright, and scaled to fill the unit cube that stands on the origin. */
export async function loadShape(name: string, { path, example }: Source): Promise<THREE.Object3D> {
  const folderOf = (file: string) => file.slice(0, file.lastIndexOf("/") + 1);
  const file = folderOf(path) + name;
  const { bytes, version } = await getFile(file, "", example);
  if (!version) throw new Error("there is no such file");

  // Textures and buffers come through the server too, which keeps them inside the folder.
  const manager = new THREE.LoadingManager().setURLModifier((address) => {
    if (/^(data|blob):/.test(address)) return address;
    const query = new URLSearchParams({ path: folderOf(file) + decodeURI(address), ...(example ? { example } : {}) });
    return `api/file?${query}`;
  });
  let scene: THREE.Object3D;
  if (/\.3ds$/i.test(name)) {
    const { TDSLoader } = await import("three/addons/loaders/TDSLoader.js");
    scene = new TDSLoader(manager).parse(bytes, "");
  } else {
    const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
    const upright = new THREE.Group().add((await new GLTFLoader(manager).parseAsync(bytes, "")).scene);
    scene = upright.rotateX(Math.PI / 2); // glTF has y up.
  }
  const bounds = new THREE.Box3().setFromObject(scene);
  if (bounds.isEmpty()) throw new Error("it holds nothing to draw");
  for (const mesh of scene.getObjectsByProperty("isMesh", true) as THREE.Mesh[]) {
    const { material, geometry } = mesh;
    // With no surroundings to mirror, pure metal would be black.
    if (material instanceof THREE.MeshStandardMaterial) material.metalness = Math.min(material.metalness, 0.3);
    mesh.add(Object.assign(new THREE.InstancedMesh(geometry, SHADOW, 1), { frustumCulled: false }));
  }
  const [size, centre] = [bounds.getSize(new THREE.Vector3()), bounds.getCenter(new THREE.Vector3())];
  scene.position.sub(centre.setZ(bounds.min.z));
  const fitted = new THREE.Group().add(scene);
  fitted.scale.set(1 / (size.x || 1), 1 / (size.y || 1), 1 / (size.z || 1));
  return fitted;
}
