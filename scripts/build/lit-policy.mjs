import { resolve } from 'node:path';
import { requireModules, rewrite } from './rewrite.mjs';

const LIT_HTML = /[\\/]lit-html[\\/]lit-html\.js$/;
const POLICY = /[\w$]+\.createPolicy\("lit-html",\{createHTML:([\w$]+)=>\1\}\)/;

/** Makes Lit use the kit's Trusted Types policy. Its own would throw on a page that lists policies and has Lit too. */
export function litPolicy() {
  return {
    name: 'lit-policy',
    transform(code, id) {
      if (!LIT_HTML.test(id)) return null;
      if (!POLICY.test(code)) this.error('Lit no longer makes its policy as expected.');
      const from = JSON.stringify(resolve('src/core/elements/trusted-types.ts'));
      return rewrite(code, (text) =>
        text.replace(POLICY, '{createHTML:trustedHtml}').prepend(`import { trustedHtml } from ${from};\n`),
      );
    },
    buildEnd: requireModules(LIT_HTML),
  };
}
