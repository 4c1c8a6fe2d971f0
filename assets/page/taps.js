// The guard against a double tap, whose second half would press whatever the first has put there.

/** How soon and how near, in milliseconds and in CSS pixels, a tap is the second of two. */
const [DOUBLE_TAP_TIME, DOUBLE_TAP_DISTANCE] = [500, 24];

let lastTap = { control: '', time: -Infinity, x: 0, y: 0 };

/**
 * Whether a tap follows another on the same spot, where there was another control then.
 * Tapping one control quickly is no such thing.
 * @param {MouseEvent} event
 * @param {string} control A name for what is under the tap.
 */
export function isStrayTap({ timeStamp: time, clientX: x, clientY: y }, control) {
  const isSecond = time - lastTap.time < DOUBLE_TAP_TIME && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_DISTANCE;
  const isStray = isSecond && control !== lastTap.control;
  if (!isStray) lastTap = { control, time, x, y };
  return isStray;
}
