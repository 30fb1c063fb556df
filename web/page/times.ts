/** Numbers, times and charges in the mission's own style. */
import type { Scene } from "../module/types";

export const number = (value: number) => String(Number(value.toFixed(2)));

function clock(seconds: number, hourDigits: number): string {
  const whole = Math.round(seconds);
  const padded = (value: number, digits: number) => String(Math.floor(value)).padStart(digits, "0");
  return `${padded(whole / 3600, hourDigits)}:${padded((whole / 60) % 60, 2)}:${padded(whole % 60, 2)}`;
}

export const duration = ({ timeStyle }: Scene, time: number) => (timeStyle === "plain" ? number(time) : clock(time, 1));

/** As in src/base/calendar.h: a large reading is a Unix time or, larger still, seconds since 1900 in no zone. */
const [LAST_UNDATED, LAST_UNIX_TIME, FROM_1900_TO_1970] = [1e9, 3e9, 2208988800];

function date(time: number): string {
  const isUnix = time <= LAST_UNIX_TIME;
  const utc = new Date(1000 * Math.round(isUnix ? time : time - FROM_1900_TO_1970));
  return utc
    .toISOString()
    .replace("T", " ")
    .replace(".000Z", isUnix ? "Z" : "");
}

export function reading(scene: Scene, time: number): string {
  if (scene.rules.now > LAST_UNDATED && time > LAST_UNDATED && Number.isFinite(time)) return date(time);
  return scene.timeStyle === "time of day" ? clock(time, 2) : duration(scene, time);
}

/** A reading of the clock, exactly, for a mission's text. */
export const written = (scene: Scene, time: number) =>
  scene.timeStyle === "time of day" && Number.isInteger(time) ? reading(scene, time) : time;

export function charge({ timeStyle }: Scene, level: number, full: number): string {
  return timeStyle === "plain" || !full ? number(level) : `${Math.round((100 * level) / full)}%`;
}
