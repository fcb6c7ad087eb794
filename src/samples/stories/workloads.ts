import type { Sample } from '../sample';

export const samples: Sample[] = [];
