// A worker that asks the real loaders for paths. It is a thread of its own because yuka can hang.
import { parentPort } from "node:worker_threads";
import { Vector3 } from "three";
import { Pathfinding } from "three-pathfinding";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import * as yuka from "yuka";

const loaders = {
  async "three-pathfinding"(bytes, routes) {
    const { scene } = await new GLTFLoader().parseAsync(bytes, "");
    const finder = new Pathfinding();
    finder.setZoneData("level", Pathfinding.createZone(scene.getObjectByProperty("type", "Mesh").geometry));
    return routes.map((ends) => {
      const [start, goal] = ends.map((at) => new Vector3(...at));
      return Boolean(finder.findPath(start, goal, "level", finder.getGroup("level", start, true))?.length);
    });
  },
  async yuka(bytes, routes, isStrict) {
    const mesh = await new yuka.NavMeshLoader().parse(bytes, "");
    return routes.map((ends) => {
      const [start, goal] = ends.map((at) => new yuka.Vector3(...at));
      // For a place that is in no region it takes the nearest one, which can hide that it has lost ground.
      const holdsEnds = [start, goal].every((at) => mesh.getRegionForPoint(at, 1));
      return (holdsEnds || !isStrict) && mesh.findPath(start, goal).length > 0;
    });
  },
};

console.warn = () => {};
parentPort.on("message", async ({ loader, bytes, routes, isStrict }) => {
  parentPort.postMessage(await loaders[loader](Uint8Array.from(bytes).buffer, routes, isStrict).catch(() => []));
});
parentPort.postMessage("ready");
