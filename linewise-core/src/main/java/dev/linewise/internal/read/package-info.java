/** Reading records: one split in sequence, or whole files in a parallel pipeline. */
@NullMarked
package dev.linewise.internal.read;

import org.jspecify.annotations.NullMarked;
