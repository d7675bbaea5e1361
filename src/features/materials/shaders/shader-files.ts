import { download, refuseWebPage } from '../../../assets/cache/download.js';
import { FileKind } from '../../../assets/cache/file-slot.js';
import { ByteBudget, MEGABYTES } from '../../../assets/cache/size-limits.js';
import { textOf } from '../../../assets/formats/text.js';

export const shaderFiles = new FileKind<string>(async (url, warnings) => {
  const bytes = await download(url, new ByteBudget(MEGABYTES.text));
  refuseWebPage(bytes, 'a shader');
  return textOf(bytes, warnings);
});
