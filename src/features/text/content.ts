import { recordOf } from '../../core/elements/element-record.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { MeshText } from './mesh-text.js';

/** The most UTF-16 code units that one tag draws. */
const MAX_LENGTH = 10_000;
/** Stands for a `<br>` until the white space around it has been collapsed. */
const BREAK = '\u2028';

function textIn(parent: Node): string {
  let text = '';
  for (const node of parent.childNodes) {
    if (node instanceof Text) text += node.data;
    else if (node instanceof HTMLBRElement) text += BREAK;
    else if (!(node instanceof Element) || node instanceof SceneElement || recordOf(node)?.element.disabled) continue;
    else if (!node.matches('script, style, [hidden]')) text += textIn(node);
  }
  return text;
}

/** An element's text, with white space collapsed as by `white-space: pre-line`, and no empty line at either end. */
export function contentOf(element: MeshText): string {
  let text = textIn(element);
  if (text.length > MAX_LENGTH) {
    element.elementRecord.report({
      text: `it has more than ${MAX_LENGTH.toLocaleString('en')} characters; leaving out the rest.`,
    });
    text = text.slice(0, MAX_LENGTH);
  }
  return text
    .replace(/[ \t\f\r]+/g, ' ')
    .replace(/ ?(\n ?)?\u2028( ?\n)? ?| ?\n ?/g, '\n')
    .trim();
}

/** A CSS font, split where its size goes. */
export interface Font {
  readonly style: string;
  readonly family: string;
}

/** A size, as in the `font` shorthand, is allowed and ignored. */
const SHORTHAND =
  /^((?:(?:normal|italic|oblique|small-caps|bold|bolder|lighter|\d{3})(?:\s+|$))*)(?:[\d.]+(?:px|pt|r?em|%)(?:\/\S+)?(?:\s+|$))?(.*)$/is;

/** Its `font`, with what that leaves out taken from its CSS. */
export function fontOf(element: MeshText): Font {
  const css = getComputedStyle(element);
  // An element inside another <mesh-text> has no computed style.
  const own = {
    style: `${css.fontStyle} ${css.fontWeight}`.trim(),
    family: css.fontFamily || 'system-ui, sans-serif',
  };
  const [, style, family] = SHORTHAND.exec(element.font ?? '') ?? [];
  const font = { style: style?.trim() || own.style, family: family ? `${family}, ${own.family}` : own.family };
  if (!element.font || CSS.supports('font', cssOf(font, 1))) return font;
  const text = 'expected a font, like "bold Georgia, serif", with quotes round a name that has digits; ignoring it.';
  element.elementRecord.report({ attribute: 'font', value: element.font, text });
  return own;
}

export function cssOf({ style, family }: Font, pixels: number): string {
  return `${style} ${pixels}px ${family}`;
}
