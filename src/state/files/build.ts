/** The build replaces this with the version and a digest of the source, such as `0.1.0+3fa9c2d1`. */
export const BUILD: string = 'source';
