/** Reads one part of a file in sequence. */
@NullMarked
package dev.linewise.internal.exec.split;

import org.jspecify.annotations.NullMarked;
