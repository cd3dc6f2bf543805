export default { name: "Zoë", base: "fcfs", priority: (job) => job.id };
