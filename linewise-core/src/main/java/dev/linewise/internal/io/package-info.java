/** Files and pipes as ranges of bytes. */
@NullMarked
package dev.linewise.internal.io;

import org.jspecify.annotations.NullMarked;
