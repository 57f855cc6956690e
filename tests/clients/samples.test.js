// Validates the export of every sample. This takes many minutes, so ./dev clients runs it, not ./dev test.
// Run as: SWARD=build/bin/sward node tests/clients/samples.test.js

import {test} from 'node:test';
import {exportTo, filesBelow} from './sward.js';
import {assertValid} from './validate.js';

for (const sample of filesBelow('samples').filter((name) => /\.(lsys|sward\.json)$/.test(name))) {
  test(`${sample}, static`, () => assertValid(exportTo('sample.glb', sample)));
  test(`${sample}, growing`, () => assertValid(exportTo('sample.glb', sample, '--animate')));
}
