/**
 * Types, and the conversion of text to values of them: one at a time, or a column into a vector.
 */
@NullMarked
package dev.linewise.internal.value;

import org.jspecify.annotations.NullMarked;
