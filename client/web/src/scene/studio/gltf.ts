import { LoadingManager } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { download, type ListedModel } from "./listing";

export async function downloadGltf({ file, files_beside }: ListedModel): Promise<GLTF> {
  const { MeshoptDecoder } = await import("meshoptimizer/decoder");
  const addresses = new Map(Object.entries(files_beside));
  const manager = new LoadingManager().setURLModifier((uri) => addresses.get(uri) ?? uri);
  // The loader would go on without a picture that it cannot decode.
  const failures: string[] = [];
  manager.onError = (address) => failures.push(address);
  const bytes = await (await download(file)).arrayBuffer();
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
  const gltf = await loader.parseAsync(bytes, "");
  if (failures.length > 0) throw new Error("one of its pictures cannot be read");
  return gltf;
}
