package dev.linewise;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String INTERNAL = "dev.linewise.internal.";

  @Test
  void dependenciesPointTowardTheBytesAndAtNoEngine() {
    JavaClasses core =
        new ClassFileImporter()
            .importUrl(Linewise.class.getProtectionDomain().getCodeSource().getLocation());

    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitectureIgnoring("dev.linewise")
        .layer("bytes")
        .definedBy(INTERNAL + "bytes", INTERNAL + "message", INTERNAL + "number")
        .layer("source")
        .definedBy(INTERNAL + "source")
        .layer("storage")
        .definedBy(INTERNAL + "storage", INTERNAL + "archive")
        .layer("format")
        .definedBy(INTERNAL + "format..")
        .layer("value")
        .definedBy(INTERNAL + "value")
        .layer("filter")
        .definedBy(INTERNAL + "filter")
        .layer("scan")
        .definedBy(INTERNAL + "scan")
        .layer("input")
        .definedBy(INTERNAL + "input")
        .layer("read")
        .definedBy(INTERNAL + "read")
        .layer("plan")
        .definedBy(INTERNAL + "plan")
        .layer("use")
        .definedBy(INTERNAL + "stats", INTERNAL + "output", INTERNAL + "schema")
        .whereLayer("bytes")
        .mayNotAccessAnyLayer()
        .whereLayer("source")
        .mayOnlyAccessLayers("bytes")
        .whereLayer("storage")
        .mayOnlyAccessLayers("bytes", "source")
        .whereLayer("format")
        .mayOnlyAccessLayers("bytes")
        .whereLayer("value")
        .mayOnlyAccessLayers("bytes", "format")
        .whereLayer("filter")
        .mayOnlyAccessLayers("bytes", "format", "value")
        .whereLayer("scan")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("input")
        .mayOnlyAccessLayers("bytes", "source", "storage", "format")
        .whereLayer("read")
        .mayOnlyAccessLayers("bytes", "source", "storage", "format", "value", "filter", "input")
        .whereLayer("plan")
        .mayOnlyAccessLayers("bytes", "source", "storage", "format", "input", "read")
        .whereLayer("use")
        .mayOnlyAccessLayers("bytes", "storage", "format", "value", "input", "read")
        .check(core);
    slices().matching(INTERNAL + "(**)").should().beFreeOfCycles().check(core);
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "org.apache.spark..", "picocli..")
        .check(core);
  }
}
