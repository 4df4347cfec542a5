(* Runs that meet the hypotheses of Plain.v: linear losses on the cube [-1, 1]^d, whose gradients flip sign. *)

From Coq Require Import Reals Lra Lia.
From Proofcheck Require Import Plain.
Open Scope R_scope.

Definition clip a := Rmax (-1) (Rmin 1 a).

Lemma clip_inside a : -1 <= clip a <= 1.
Proof. unfold clip, Rmax, Rmin. repeat destruct Rle_dec; lra. Qed.

Lemma clip_nearest a p : -1 <= p <= 1 -> (clip a - a) ^ 2 <= (p - a) ^ 2.
Proof. pose proof (pow2_ge_0 (p - a)). unfold clip, Rmax, Rmin. destruct (Rle_dec 1 a), Rle_dec; nra. Qed.

Lemma sum_le n f h : (forall i, f i <= h i) -> sum n f <= sum n h.
Proof. intro H. induction n; cbn; [lra | now apply Rplus_le_compat]. Qed.

Section Cube.
  Variables (rounds dimension : nat) (schedule : nat -> R).

  Definition cube iterates : run := {|
    T := rounds; d := dimension; F p := forall i, -1 <= p i <= 1;
    loss t p := sum dimension (fun i => (-1) ^ (t + i) * p i); g t i := (-1) ^ (t + i);
    x := iterates; u _ := 1; b := schedule; alpha := 1; beta1 := 1 / 2; beta2 := 3 / 4 * (3 / 4); D := 2 |}.

  (* A step depends on the gradients alone, so any iterates will do to compute it. *)
  Fixpoint path t i := match t with O => 0 | S s => clip (path s i - @step (cube (fun _ _ => 0)) s i) end.

  Lemma cube_amsgrad : (1 <= rounds)%nat -> (1 <= dimension)%nat ->
    (forall t, (1 <= t)%nat -> 0 <= schedule t <= 1 / 2) -> @amsgrad (cube path).
  Proof.
    intros ? ? range. split; cbn [cube T d F loss g x u b alpha beta1 beta2 D].
    - auto.
    - lra.
    - intros t []. auto.
    - split; intro i; [apply clip_inside | lra].
    - intros p p' c P P' ? i. specialize (P i). specialize (P' i). nra.
    - intros p p' i P P' _. specialize (P i). specialize (P' i). apply Rabs_le. lra.
    - intros t p _ _. generalize (path t). intro y. clear. induction dimension; cbn [sum]; lra.
    - intros t _. split; [intro; apply clip_inside |].
      intros p P. apply sum_le. intro i. apply Rmult_le_compat_l; [apply sqrt_pos | apply clip_nearest, P].
  Qed.

  Lemma cube_gamma : @gamma_below_one (cube path).
  Proof. unfold gamma_below_one, gamma. cbn. rewrite sqrt_square; lra. Qed.

  Lemma cube_bounded : @bounded (cube path) 1.
  Proof. intros t i _ _. apply Req_le, pow_1_abs. Qed.
End Cube.

Lemma halving n : 0 <= (1 / 2) ^ n <= 1.
Proof. induction n; cbn; lra. Qed.

Theorem not_vacuous : Plain.not_vacuous.
Proof.
  intros rounds dimension ? ? genuine.
  assert (run : forall b, (forall t, (1 <= t)%nat -> 0 <= b t <= 1 / 2) ->
                          genuine (cube rounds dimension b (path rounds dimension b))).
  { intros b range. do 2 (split; trivial). split; [cbn; lra |]. split; [intros; apply pow_nonzero; lra |].
    auto using cube_amsgrad, cube_gamma, cube_bounded. }
  split; eexists; split.
  - apply (run (fun t => 1 / 2 * (1 / 2) ^ (t - 1))). intros t _. pose proof (halving (t - 1)). lra.
  - split; [split; [lra | reflexivity] |]. intros t ?. cbn [b cube].
    replace (S t - 1)%nat with (S (t - 1)) by lia. pose proof (halving (t - 1)). cbn [pow]. lra.
  - apply (run (fun t => 1 / 2 / INR t)). intros t late%le_INR. cbn in late.
    assert (0 < / INR t) by (apply Rinv_0_lt_compat; lra).
    assert (/ INR t <= / 1) by (apply Rinv_le_contravar; lra). lra.
  - now intros t _.
Qed.
