errors:
  # Also for another signer's contract, so that nobody can probe whether one exists or is complete.
  CONTRACT_NOT_FOUND:
    source: CONTRACT
    surfaces: [MOBILE_APP]
    action: FIX_REQUEST
    messageKey: api.error.contract.not_found
  CONTRACT_IDENTITY_REQUIRED:
    source: CONTRACT
    surfaces: [MOBILE_APP]
    action: FIX_REQUEST
    messageKey: api.error.contract.identity_required
  CONTRACT_SIGNATURE_REQUIRED:
    source: CONTRACT
    surfaces: [MOBILE_APP]
    action: FIX_REQUEST
    messageKey: api.error.contract.signature_required
  CONTRACT_DEADLINE_PASSED:
    source: CONTRACT
    surfaces: [MOBILE_APP]
    action: CONTACT_SUPPORT
    messageKey: api.error.contract.deadline_passed
  CONTRACT_CANCELLED:
    source: CONTRACT
    surfaces: [MOBILE_APP]
    action: CONTACT_SUPPORT
    messageKey: api.error.contract.cancelled
  CONTRACT_ALREADY_COMPLETED:
    source: CONTRACT
    surfaces: [MOBILE_APP]
    action: FIX_REQUEST
    messageKey: api.error.contract.already_completed
  CONTRACT_REQUEST_CONFLICT:
    source: CONTRACT
    surfaces: []
    action: FIX_REQUEST
    messageKey: api.error.contract.request_conflict
  CONTRACT_RESULT_NOT_READY:
    source: CONTRACT
    surfaces: []
    action: RETRY
    messageKey: api.error.contract.result_not_ready

errorSets:
  contractLookup: [CONTRACT_NOT_FOUND]
  contractLapse: [CONTRACT_CANCELLED, CONTRACT_DEADLINE_PASSED]
  contractChange: [contractLookup, contractLapse, CONTRACT_ALREADY_COMPLETED]
  contractCompletion:
    - contractLookup
    - contractLapse
    - CONTRACT_IDENTITY_REQUIRED
    - CONTRACT_SIGNATURE_REQUIRED
