/** Compression and charsets, which turn a file's bytes into UTF-8. */
@NullMarked
package dev.linewise.internal.io.codec;

import org.jspecify.annotations.NullMarked;
