/** A record is several lines. */
@NullMarked
package dev.linewise.internal.format.multiline;

import org.jspecify.annotations.NullMarked;
