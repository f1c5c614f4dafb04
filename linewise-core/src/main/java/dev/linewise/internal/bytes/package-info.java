/** Searching, buffering and encoding bytes. */
@NullMarked
package dev.linewise.internal.bytes;

import org.jspecify.annotations.NullMarked;
