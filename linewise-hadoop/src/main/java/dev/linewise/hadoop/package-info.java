/** InputFormats that split files and give each record its exact line number. */
@NullMarked
package dev.linewise.hadoop;

import org.jspecify.annotations.NullMarked;
