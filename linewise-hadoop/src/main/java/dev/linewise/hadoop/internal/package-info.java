/** Hadoop's file systems, codecs and settings in core's terms, for every engine that has Hadoop. */
@NullMarked
package dev.linewise.hadoop.internal;

import org.jspecify.annotations.NullMarked;
