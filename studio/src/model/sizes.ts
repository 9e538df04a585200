// How large an element is drawn when neither the model nor its type says. Like the layout, this is only for the eye.
import type { TypeInfo, Vec } from "../engine/messages";

/** From one item to the next, where the studio lines them up. */
export const PITCH = 0.58;

const BY_TYPE = new Map<string, Vec>([
  ["resource", [1.5, 1.5, 1.2]],
  ["aggregate", [1.6, 1.6, 1.7]],
  ...["gr4j", "storage_function", "tanks", "curve_number"].map((type): [string, Vec] => [type, [3, 2.2, 1.2]]),
  ...["lag", "muskingum", "muskingum_cunge", "kinematic_wave"].map((type): [string, Vec] => [type, [3, 1.6, 0.4]]),
  ["reservoir", [3, 2.4, 1.2]],
  ["conveyor", [6, 0.8, 0.6]],
  ["rack", [4, 1, 2.5]],
]);

export const COMPONENT_SIZE: Vec = [3, 2.4, 1.4];

/** `places` is its capacity at the start, or null if that has no limit. */
export function displaySize(type: TypeInfo | undefined, places: number | null = null): Vec {
  const known = BY_TYPE.get(type?.name ?? "");
  if (known || !type?.traits.holds) return known ?? [1.3, 1.3, 1];
  const { buffers, creates, ends, works } = type.traits;
  if (creates || ends) return [1.5, 1.5, 0.45];
  if (buffers) {
    const across = (places ?? 10) > 4 ? 2 : 1;
    const along = Math.max(2, Math.min(5, Math.ceil((places ?? 10) / across)));
    return [along * PITCH + 0.2, across * PITCH + 0.3, 0.3];
  }
  const count = Math.min(16, Math.max(1, places ?? (works ? 1 : 6)));
  const across = Math.ceil(Math.sqrt(count));
  const along = Math.ceil(count / across);
  return [Math.max(1.7, along * PITCH + 0.55), Math.max(1.6, across * PITCH + 0.75), 0.7];
}

/** Where the item of each rank stands on an element that has its display size, in the element's frame. */
export function seating({ traits }: TypeInfo, [length, width, height]: Vec, places: number | null) {
  const fitting = (room: number) => Math.max(1, Math.floor(room / PITCH + 1e-6));
  const across = traits.buffers ? fitting(width) : Math.min(fitting(width - 0.7), places || 9);
  const along = traits.buffers ? fitting(length) : Math.min(fitting(length - 0.5), Math.ceil((places || 9) / across));
  const middle = (count: number, index: number) => ((count - 1) / 2 - index) * PITCH;
  return (rank: number): Vec => [
    middle(along, Math.floor(rank / across) % along),
    -middle(across, rank % across),
    (traits.buffers ? 0.08 : height) + Math.floor(rank / across / along) * 0.52,
  ];
}
