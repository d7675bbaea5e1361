import { trustedScript } from '../elements/trusted-types.js';
import { importCode } from './retry.js';

/** The deadline. The largest side script, the plain physics engine, takes minutes on a slow network. */
const DEADLINE_SECONDS = 300;

/** Lets a second script past a Content Security Policy that allowed the first by its nonce. */
const nonce = document.currentScript?.nonce;

/**
 * Loads a file of the classic build with a script tag, since `import()` is refused on file://.
 * @param global - The name under which the file leaves its part.
 */
export function loadSideScript<Part>(file: string, global: string): Promise<Part> {
  const part = (): Part | undefined => Reflect.get(globalThis, global) as Part | undefined;
  // A game that is packed into one file has already run its side scripts.
  return importCode(async () => part() ?? runScript(file, part), DEADLINE_SECONDS);
}

function runScript<Part>(file: string, part: () => Part | undefined): Promise<Part> {
  return new Promise((resolve, reject) => {
    const script = document.createElement('script');
    script.src = trustedScript(new URL(file, import.meta.url).href);
    if (nonce) script.nonce = nonce;
    script.onload = script.onerror = () => {
      script.remove();
      const loaded = part();
      if (loaded) resolve(loaded);
      else
        reject(new Error(`could not load ${script.src}; it must be beside hybrid-stage.js, and from the same build`));
    };
    document.head.append(script);
  });
}
