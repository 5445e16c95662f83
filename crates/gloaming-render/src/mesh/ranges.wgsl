// The light that the layers of excess and of emitted light hold as 1.
const EXCESS_RANGE = 8.0;
const EMITTED_RANGE = 2.0;
