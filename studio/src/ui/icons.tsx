import {
  Activity,
  Boxes,
  Cog,
  Combine,
  Cylinder,
  Dam,
  Database,
  Footprints,
  Forklift,
  Grid3x3,
  LogIn,
  LogOut,
  type LucideIcon,
  Mountain,
  MoveRight,
  Package,
  CloudRain,
  Merge,
  Snowflake,
  Puzzle,
  RadioTower,
  Rows3,
  Split,
  Target,
  Timer,
  Users,
  Waves,
  Waypoints,
} from "lucide-react";

const LOOKS = new Map<string, [LucideIcon, string]>([
  ["source", [LogIn, "green"]],
  ["queue", [Rows3, "amber"]],
  ["server", [Cog, "blue"]],
  ["delay", [Timer, "violet"]],
  ["sink", [LogOut, "slate"]],
  ["resource", [Users, "rose"]],
  ["batch", [Package, "blue"]],
  ["combine", [Combine, "blue"]],
  ["split", [Split, "blue"]],
  ["mover", [Forklift, "amber"]],
  ["conveyor", [MoveRight, "blue"]],
  ["rack", [Grid3x3, "blue"]],
  ["network", [Waypoints, "slate"]],
  ["dispatcher", [RadioTower, "rose"]],
  ["aggregate", [Cylinder, "sky"]],
  ["pulse", [Activity, "violet"]],
  ["stepper", [Footprints, "violet"]],
  ["series", [Database, "slate"]],
  ["gr4j", [Mountain, "green"]],
  ["muskingum", [Waves, "sky"]],
  ["storage_function", [Mountain, "green"]],
  ["tanks", [Cylinder, "green"]],
  ["curve_number", [CloudRain, "green"]],
  ["snow", [Snowflake, "sky"]],
  ["lag", [Waves, "sky"]],
  ["muskingum_cunge", [Waves, "sky"]],
  ["kinematic_wave", [Waves, "sky"]],
  ["confluence", [Merge, "sky"]],
  ["diversion", [Split, "sky"]],
  ["reservoir", [Dam, "sky"]],
  ["score", [Target, "rose"]],
]);

export function TypeIcon({ type, component }: { type: string; component?: boolean }) {
  const [Icon, tint] = component ? [Boxes, "blue"] : (LOOKS.get(type) ?? [Puzzle, "slate"]);
  return (
    <span className={`type-icon ${tint}`}>
      <Icon size={16} />
    </span>
  );
}
