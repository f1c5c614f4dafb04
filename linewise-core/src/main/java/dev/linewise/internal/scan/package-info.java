/** A query: the scan that every front end makes, and the operators that commands run over it. */
@NullMarked
package dev.linewise.internal.scan;

import org.jspecify.annotations.NullMarked;
