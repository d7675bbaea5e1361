interface Policy {
  createHTML(text: string): string;
  createScriptURL(address: string): string;
}

const PASS_THROUGH: Policy = { createHTML: (text) => text, createScriptURL: (address) => address };

let policy: Policy | undefined;

/** The kit's one Trusted Types policy, created on first use. No code outside the kit can reach it. */
function ownPolicy(): Policy {
  const { trustedTypes } = globalThis as { trustedTypes?: { createPolicy(name: string, rules: Policy): Policy } };
  try {
    return (policy ??= trustedTypes?.createPolicy('hybrid-stage', PASS_THROUGH) ?? PASS_THROUGH);
  } catch {
    // The page does not allow this policy name, as the browser has reported. The page's default policy applies instead.
    return (policy = PASS_THROUGH);
  }
}

/** Only for the kit's own markup, and for text that is parsed where nothing can run. */
export function trustedHtml(text: string): string {
  return ownPolicy().createHTML(text);
}

/** Only for the kit's own scripts. */
export function trustedScript(address: string): string {
  return ownPolicy().createScriptURL(address);
}
