package driver

// StretchesPerCall is how many times the limit on script time all the scripts of
// one call may take. The limit itself is on one stretch: a script and its microtasks.
const StretchesPerCall = 5
