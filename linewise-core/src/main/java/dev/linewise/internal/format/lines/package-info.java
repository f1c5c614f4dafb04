/** A record is a line. */
@NullMarked
package dev.linewise.internal.format.lines;

import org.jspecify.annotations.NullMarked;
