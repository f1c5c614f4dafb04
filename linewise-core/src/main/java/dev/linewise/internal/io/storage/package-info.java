/** File systems: listing, reading files that may change, and staged writing. */
@NullMarked
package dev.linewise.internal.io.storage;

import org.jspecify.annotations.NullMarked;
