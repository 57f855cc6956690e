// The module that the exporter generates from kits/shaders.
export const common: string;
export const grass: string;
export const groundMaterial: string;
export const skyDome: string;
export const toneMap: string;
export const water: string;
