package dev.linewise;

/**
 * Where a record is.
 *
 * @param file the file's path
 * @param line the record's first physical line, from 1
 * @param record its number among the file's data records, from 1
 * @param offset its byte offset, from 0, in the data as decompressed and as UTF-8
 */
public record Position(String file, long line, long record, long offset) {}
