package dev.linewise.cluster;

import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.GenericOptionsParser;

/**
 * Numbers lines in a job, as a server does for one of its users: PRINCIPAL KEYTAB INPUT OUTPUT. The
 * process itself has no ticket, so whatever it does outside {@code doAs} is refused.
 */
public final class NumberingAsUser {
  private NumberingAsUser() {}

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    String[] rest = new GenericOptionsParser(conf, args).getRemainingArgs();
    conf.set("mapreduce.job.inputformat.class", "dev.linewise.hadoop.LineNumInputFormat");
    PrivilegedExceptionAction<Boolean> numbering =
        () -> {
          Job job = Job.getInstance(conf, "numbering");
          job.setNumReduceTasks(0);
          FileInputFormat.addInputPath(job, new Path(rest[2]));
          FileOutputFormat.setOutputPath(job, new Path(rest[3]));
          return job.waitForCompletion(true);
        };
    UserGroupInformation user =
        UserGroupInformation.loginUserFromKeytabAndReturnUGI(rest[0], rest[1]);
    System.exit(user.doAs(numbering) ? 0 : 1);
  }
}
