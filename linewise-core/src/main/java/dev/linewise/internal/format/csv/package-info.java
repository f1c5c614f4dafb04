/** A record is a row of delimited, perhaps quoted, cells. */
@NullMarked
package dev.linewise.internal.format.csv;

import org.jspecify.annotations.NullMarked;
