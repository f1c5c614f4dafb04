/** Formats without nesting or quotes: lines, key and value, fixed widths, groups of lines. */
@NullMarked
package dev.linewise.internal.format.text;

import org.jspecify.annotations.NullMarked;
