package dev.linewise.benchmarks.report;

/**
 * One run of one contender.
 *
 * @param planningSeconds planning that is not a part of {@code seconds}; mostly 0
 * @param peakBytes 0 if unknown
 */
public record Measurement(String label, double seconds, double planningSeconds, long peakBytes) {}
