import { css, html, render } from 'lit';

const STYLES = css`
  dialog {
    max-width: min(30rem, 100vw - 4rem);
    padding: 1rem 1.25rem;
    border: 1px solid #4a5468;
    border-radius: 10px;
    background: #1c2230;
    color: #eef1f7;
    color-scheme: dark;
    font:
      14px/1.5 system-ui,
      sans-serif;
  }
  dialog::backdrop {
    background: #0008;
  }
  p {
    margin: 0 0 1rem;
    overflow-wrap: anywhere;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 0.5rem;
  }
  button {
    padding: 0.4em 0.9em;
    font: inherit;
  }
`;

/** Asks in a modal dialog. It resolves to null for Escape, for the focused `decline` button, and once `signal` aborts. */
export function ask<T extends string>(
  question: string,
  choices: readonly T[],
  decline: string,
  signal?: AbortSignal,
): Promise<T | null> {
  if (signal?.aborted) return Promise.resolve(null);
  const host = document.createElement('hybrid-stage-question');
  const shadow = host.attachShadow({ mode: 'open' });
  shadow.adoptedStyleSheets = [STYLES.styleSheet as CSSStyleSheet];
  const close = (answer: string) => (): void => dialog.close(answer);
  render(
    html`<dialog aria-labelledby="question" @keydown=${(event: Event) => event.stopPropagation()}>
      <p id="question">${question}</p>
      <div>
        ${choices.map((choice) => html`<button @click=${close(choice)}>${choice}</button>`)}
        <button autofocus @click=${close('')}>${decline}</button>
      </div>
    </dialog>`,
    shadow,
  );
  const dialog = shadow.querySelector('dialog') as HTMLDialogElement;
  document.documentElement.append(host);
  dialog.showModal();
  signal?.addEventListener('abort', close(''));
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => {
      host.remove();
      resolve(choices.find((choice) => choice === dialog.returnValue) ?? null);
    }),
  );
}
