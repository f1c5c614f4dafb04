/** A record is a line divided into a key and a value. */
@NullMarked
package dev.linewise.internal.format.kv;

import org.jspecify.annotations.NullMarked;
