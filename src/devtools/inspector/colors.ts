/** The colours of what is drawn over the scene. The panel uses them too. */
export const COLORS = {
  collider: '#3fe081',
  zone: '#33d1ff',
  route: '#ff7ad9',
  selection: '#ffd25e',
  shade: '#10141ecc',
};
