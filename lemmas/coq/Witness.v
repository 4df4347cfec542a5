(* The hypotheses about the paper's AMSGrad in Plain.v can be met: by linear losses on the cube [-1, 1]^d. *)

From Coq Require Import Reals Lra Lia.
From Proofcheck Require Import Plain Existence.
Open Scope R_scope.

Section Cube.
  Variables (rounds dimension : nat) (slope : nat -> vector) (schedule : nat -> R).

  Definition cube : problem := {|
    T := rounds; d := dimension; F p := forall i, (1 <= i <= dimension)%nat -> -1 <= p i <= 1;
    loss t p := sum dimension (fun i => slope t i * p i);
    b := schedule; alpha := 1; beta1 := 1 / 2; beta2 := 3 / 4 * (3 / 4); D := 2 |}.

  Lemma cube_closed : @closed cube.
  Proof.
    intros z limit i I. split; apply le_epsilon; intros e (p & inside & near)%limit;
      specialize (inside i I); apply near, Rabs_def2 in I; lra.
  Qed.

  Lemma cube_posed : (1 <= rounds)%nat -> (1 <= dimension)%nat ->
    (forall t, (1 <= t)%nat -> 0 <= schedule t <= 1 / 2) -> @well_posed cube (fun t _ => slope t).
  Proof.
    intros ? ? range. split; [split; cbn [cube T d F b alpha beta1 beta2 D] | split; [apply cube_closed | split]].
    - auto.
    - lra.
    - intros t []. auto.
    - intros p p' c P P' ? i I. specialize (P i I). specialize (P' i I). nra.
    - intros p p' i P P' I. specialize (P i I). specialize (P' i I). apply Rabs_le. lra.
    - apply (@continuous_separable cube (fun i a => slope t i * a)). intro. apply continuity_scal. reg.
    - intros z _ p _. cbn [cube d loss]. clear. induction dimension; cbn [sum]; lra.
  Qed.

  Lemma cube_gamma : @gamma_below_one cube.
  Proof. unfold gamma_below_one, gamma. cbn. rewrite sqrt_square; lra. Qed.
End Cube.

Theorem cube_is_well_posed : Plain.cube_is_well_posed.
Proof.
  intros rounds dimension slope ? ?. exists (cube rounds dimension slope (fun _ => 1 / 2)).
  do 2 (split; trivial). split; [cbn; lra |]. split; [apply cube_gamma |]. do 2 (split; trivial).
  apply cube_posed; trivial. intros. lra.
Qed.

Lemma halving n : 0 <= (1 / 2) ^ n <= 1.
Proof. induction n; cbn; lra. Qed.

Theorem not_vacuous : Plain.not_vacuous.
Proof.
  intros rounds dimension ? ? genuine. set (signs t i := (-1) ^ (t + i)). set (P := cube rounds dimension signs).
  assert (played : forall b, (forall t, (1 <= t)%nat -> 0 <= b t <= 1 / 2) -> exists r, genuine (P b) r).
  { intros b range. destruct (run_exists (P b) (fun t _ => signs t) (fun _ => 0)) as (r & valid & _ & slopes).
    - now apply cube_posed.
    - intros i _. lra.
    - exists r. do 2 (split; trivial). split; [cbn; lra |].
      split; [intros; rewrite slopes; apply pow_nonzero; lra |]. split; trivial. split; [apply cube_gamma |].
      intros t i _ _. rewrite slopes. apply Req_le, pow_1_abs. }
  split.
  - destruct (played (fun t => 1 / 2 * (1 / 2) ^ (t - 1))) as [r ?]; [intros t _; pose proof (halving (t - 1)); lra |].
    eexists _, r. split; [eassumption |]. split; [split; [lra | reflexivity] |]. intros t ?. cbn [b P cube].
    replace (S t - 1)%nat with (S (t - 1)) by lia. pose proof (halving (t - 1)). cbn [pow]. lra.
  - destruct (played (fun t => 1 / 2 / INR t)) as [r ?]; [| eexists _, r; split; [eassumption | now intros t _]].
    intros t late%le_INR. cbn in late.
    assert (0 < / INR t) by (apply Rinv_0_lt_compat; lra).
    assert (/ INR t <= / 1) by (apply Rinv_le_contravar; lra). lra.
Qed.
