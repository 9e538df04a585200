// The smallest shape files: one triangle in each format.
const CORNERS = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 1).buffer);

export const triangleGltf = () =>
  JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [1, 1, 1] }],
    bufferViews: [{ buffer: 0, byteLength: CORNERS.length }],
    buffers: [
      { byteLength: CORNERS.length, uri: `data:application/octet-stream;base64,${CORNERS.toString("base64")}` },
    ],
  });

export function triangle3ds() {
  const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
  const chunk = (id: number, ...parts: Buffer[]) =>
    Buffer.concat([words(id, Buffer.concat(parts).length + 6, 0), ...parts]);
  const [points, faces] = [chunk(0x4110, words(3), CORNERS), chunk(0x4120, words(1, 0, 1, 2, 0))];
  return chunk(0x4d4d, chunk(0x3d3d, chunk(0x4000, Buffer.from("a\0"), chunk(0x4100, points, faces))));
}
