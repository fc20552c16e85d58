operations:
  listJobsInReview:
    route: GET /admin/queues/{queue}/review
    surfaces: [ADMIN_WEB]
    errors: [configuredToken]
  requeueJob:
    route: POST /admin/queues/{queue}/jobs/{jobId}/requeue
    surfaces: [ADMIN_WEB]
    errors: [configuredToken, JOB_NOT_IN_REVIEW]
    handles:
      JOB_NOT_IN_REVIEW: Reload the list, which is out of date.
