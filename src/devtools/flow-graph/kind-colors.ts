import { css } from 'lit';

/** Sets `--hue` for each kind of card and wire. The editor's palette uses the same colours. */
export const kindColors = css`
  .flow {
    --hue: #93a1bd;
  }
  .entry {
    --hue: #5fd68b;
  }
  .step,
  .join {
    --hue: #7fa8ff;
  }
  .wait {
    --hue: #ff9f6b;
  }
  .branch {
    --hue: #f58ac5;
  }
  .activator,
  .object,
  .signal {
    --hue: #4fd3e0;
  }
  .variable {
    --hue: #b99cff;
  }
  .missing,
  .card[data-problem] {
    --hue: #ff6464;
  }
`;
