// What the terminal's own code uses and an older phone lacks. All of core-js would add 100 kB to its first screen.
import 'core-js/stable/array/at.js';
import 'core-js/stable/array/find-last.js';
import 'core-js/stable/array/to-reversed.js';
import 'core-js/stable/array/to-sorted.js';
import 'core-js/stable/map/group-by.js';
import 'core-js/stable/object/group-by.js';
import 'core-js/stable/object/has-own.js';
import './abort-polyfills';
