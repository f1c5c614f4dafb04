/** Drafts a contract from all the records of some files. */
@NullMarked
package dev.linewise.internal.op.draft;

import org.jspecify.annotations.NullMarked;
