import { executeServerCommand, sendKeys, sendMouse } from '@web/test-runner-commands';
import { frames } from './page.js';

// Keys, the mouse and fingers are the browser's own, trusted events. All are let go after each test.

const keys = new Set();
const buttons = new Set();
const fingers = new Map();
const pads = [];

afterEach(async () => {
  await keyUp(...keys);
  for (const button of buttons) await mouse.up(button);
  if (fingers.size) await touch.cancel();
  pads.length = 0;
  delete navigator.getGamepads;
});

export async function keyDown(...codes) {
  for (const code of codes) {
    keys.add(code);
    await sendKeys({ down: code });
  }
}

export async function keyUp(...codes) {
  for (const code of codes) {
    keys.delete(code);
    await sendKeys({ up: code });
  }
}

export const keyPress = (code) => sendKeys({ press: code });

/** A point in the window, `x` and `y` of the way across and down an element. */
export function within(element, x = 0.5, y = 0.5) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width * x, y: top + height * y };
}

/** The point in the window where a stage draws a point in the world. */
export function onScreen(stage, point) {
  const { left, top } = stage.getBoundingClientRect();
  const { x, y } = stage.project(point);
  return { x: left + x, y: top + y };
}

export const mouse = {
  move: ({ x, y }) => sendMouse({ type: 'move', position: [Math.round(x), Math.round(y)] }),
  click: ({ x, y }, button = 'left') => sendMouse({ type: 'click', position: [Math.round(x), Math.round(y)], button }),
  down(button = 'left') {
    buttons.add(button);
    return sendMouse({ type: 'down', button });
  },
  up(button = 'left') {
    buttons.delete(button);
    return sendMouse({ type: 'up', button });
  },
};

async function sendTouch(type, touchPoints) {
  await executeServerCommand('send-touch', { type, touchPoints });
  // Where no listener can cancel a touch, the browser answers before the page has received the event.
  await frames(2);
}

export const touch = {
  down: (id, { x, y }) => sendTouch('touchStart', [...fingers.set(id, { id, x, y }).values()]),
  move: (id, { x, y }) => sendTouch('touchMove', [...fingers.set(id, { id, x, y }).values()]),
  up(id) {
    const finger = fingers.get(id);
    fingers.delete(id);
    return sendTouch('touchEnd', [finger]);
  },
  cancel() {
    fingers.clear();
    return sendTouch('touchCancel', []);
  },
};

/** A gamepad as the browser would report it, since a test cannot plug in a real one. Write its `axes` directly. */
export function plugGamepad(mapping = 'standard') {
  navigator.getGamepads = () => [...pads];
  const index = pads.includes(null) ? pads.indexOf(null) : pads.length;
  const pad = {
    index,
    id: `pad ${index}`,
    connected: true,
    mapping,
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
    push: (button, value = 1) => (pad.buttons[button] = { pressed: value > 0.12, value }),
    unplug: () => (pads[index] = null),
  };
  return (pads[index] = pad);
}
