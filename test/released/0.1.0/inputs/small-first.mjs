import { definePolicy } from "parsched";

export default definePolicy({ base: "easy", priority: (job) => -job.size * job.estimate });
