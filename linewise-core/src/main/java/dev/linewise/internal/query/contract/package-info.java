/** Contracts: reading a Table Schema or a Data Package, and testing its rules on columns. */
@NullMarked
package dev.linewise.internal.query.contract;

import org.jspecify.annotations.NullMarked;
