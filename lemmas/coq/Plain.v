(* The main results, stated by hand with nothing but Coq's real numbers. This is the one file to read.
   The other files prove each statement, in a theorem of the same name. *)

From Coq Require Import Reals List.
Open Scope R_scope.

(* f 1 + ... + f n *)
Fixpoint sum (n : nat) (f : nat -> R) : R := match n with O => 0 | S k => sum k f + f n end.

(* A vector gives each coordinate a real number. *)
Definition vector := nat -> R.


(* ===== 1. The paper's AMSGrad ===== *)

(* There are rounds t = 1..T and coordinates i = 1..d. *)
Class problem := {
  T : nat; d : nat;
  F : vector -> Prop;             (* the domain *)
  loss : nat -> vector -> R;
  b : nat -> R;                   (* first-moment weights *)
  alpha : R; beta1 : R; beta2 : R; D : R }.

Class run := {
  g : nat -> vector;              (* subgradients *)
  x : nat -> vector;              (* iterates *)
  u : vector }.                   (* the comparator *)

Section Run.
  Context {P : problem} {r : run}.
  Definition round t := (1 <= t <= T)%nat.
  Definition coordinate i := (1 <= i <= d)%nat.

  Record admissible : Prop := {
    sizes : (1 <= T)%nat /\ (1 <= d)%nat;
    parameters : 0 < alpha /\ beta1 < 1 /\ 0 <= beta2 < 1;
    weights : forall t, round t -> 0 <= b t <= beta1;
    convex : forall p p' c, F p -> F p' -> 0 <= c <= 1 -> F (fun i => (1 - c) * p i + c * p' i);
    diameter : forall p p' i, F p -> F p' -> coordinate i -> Rabs (p i - p' i) <= D }.

  (* s is a subgradient of f at z *)
  Definition subgradient f (z s : vector) := forall p, F p -> f z + sum d (fun i => s i * (p i - z i)) <= f p.
  Definition minimises f z := F z /\ forall p, F p -> f z <= f p.

  Fixpoint m t i := match t with O => 0 | S s => b t * m s i + (1 - b t) * g t i end.
  Fixpoint v t i := match t with O => 0 | S s => beta2 * v s i + (1 - beta2) * g t i ^ 2 end.
  Fixpoint vhat t i := match t with O => 0 | S s => Rmax (vhat s i) (v t i) end.
  Definition q t i := sqrt (vhat t i).
  Definition rate t := alpha / sqrt (INR t).
  Definition step t i := if Req_EM_T (q t i) 0 then 0 else rate t * m t i / q t i.
  Definition distance t (p : vector) := sum d (fun i => q t i * (p i - (x t i - step t i)) ^ 2).

  Record amsgrad : Prop := {
    setting : admissible;
    feasible : F (x 1%nat) /\ F u;
    gradients : forall t, round t -> subgradient (loss t) (x t) (g t);
    projection : forall t, round t -> minimises (distance t) (x (S t)) }.

  Definition gamma := beta1 / sqrt beta2.
  Definition gamma_below_one := 0 < beta2 /\ gamma < 1.
  Definition bounded G := forall t i, round t -> coordinate i -> Rabs (g t i) <= G.
  Definition geometric lambda := 0 <= lambda < 1 /\ forall t, round t -> b t = beta1 * lambda ^ (t - 1).
  Definition reciprocal := forall t, round t -> b t = beta1 / INR t.
  Definition monotone := forall t, (1 <= t < T)%nat -> b (S t) <= b t.

  Definition regret := sum T (fun t => loss t (x t) - loss t u).
  Definition Q := sum d (fun i => q T i).
  Definition W := sum T (fun t => sum d (fun i => Rabs (g t i) / sqrt (INR t))).
  Definition C G := INR d * G *
    (D ^ 2 / (2 * alpha * (1 - beta1)) + 2 * alpha / ((1 - beta1) ^ 2 * (1 - gamma) * sqrt (1 - beta2))).
  Definition K G := INR d * G * D ^ 2 * beta1 / (alpha * (1 - beta1) ^ 2).
  Definition main_bound :=
      D ^ 2 * sqrt (INR T) * Q / (2 * alpha * (1 - beta1))
    + D ^ 2 * sum T (fun t => sum d (fun i => b t * q t i / rate t)) / (1 - beta1) ^ 2
    + alpha * W / ((1 - beta1) ^ 2 * (1 - gamma) * sqrt (1 - beta2)).
End Run.

Definition regret_bound := forall (P : problem) (r : run), amsgrad -> gamma_below_one ->
  regret <= main_bound.

Definition rate_geometric := forall (P : problem) (r : run) G lambda,
  amsgrad -> gamma_below_one -> bounded G -> geometric lambda ->
  regret <= C G * sqrt (INR T) + K G / (1 - lambda) ^ 2.

Definition rate_reciprocal := forall (P : problem) (r : run) G,
  amsgrad -> gamma_below_one -> bounded G -> reciprocal ->
  regret <= (C G + 2 * K G) * sqrt (INR T).

Definition regret_monotone := forall (P : problem) (r : run), amsgrad -> monotone ->
  regret <= D ^ 2 * sqrt (INR T) * Q / (2 * alpha * (1 - beta1))
          + (1 + beta1) * alpha * W / (2 * (1 - beta1) * sqrt (1 - beta2)).

Definition regret_sharp := forall (P : problem) (r : run) G, amsgrad -> bounded G -> monotone ->
  regret <= D ^ 2 * sqrt (INR T) * Q / (2 * alpha)
          + (1 + beta1) * alpha * W / (2 * (1 - beta1) * sqrt (1 - beta2))
          + beta1 * INR d * D * G / (1 - beta1).

(* The hypotheses of each bound can be met, at every size, with momentum and with no zero gradient. *)
Definition not_vacuous := forall rounds dimension, (1 <= rounds)%nat -> (1 <= dimension)%nat ->
  let genuine (P : problem) (r : run) := T = rounds /\ d = dimension /\ 0 < beta1 /\ (forall t i, g t i <> 0) /\
                                         amsgrad /\ gamma_below_one /\ bounded 1 in
  (exists P r, genuine P r /\ geometric (1 / 2) /\ monotone) /\ (exists P r, genuine P r /\ reciprocal).


(* ===== 2. A run and a best comparator exist ===== *)

Section Existence.
  Context {P : problem}.
  Definition within delta (p z : vector) := forall i, coordinate i -> Rabs (p i - z i) < delta.
  Definition closed := forall z, (forall delta, 0 < delta -> exists p, F p /\ within delta p z) -> F z.
  Definition continuous f := forall z, F z -> forall epsilon, 0 < epsilon ->
    exists delta, 0 < delta /\ forall p, F p -> within delta p z -> Rabs (f p - f z) < epsilon.

  (* F is closed, as well as convex and bounded. The losses are continuous, and the rule gives subgradients. *)
  Definition well_posed (rule : nat -> vector -> vector) := admissible /\ closed /\
    forall t, round t -> continuous (loss t) /\ forall z, F z -> subgradient (loss t) z (rule t z).

  Definition follows {r : run} rule start := amsgrad /\ x 1%nat = start /\ forall t, g t = rule t (x t).
  Definition total_loss p := sum T (fun t => loss t p).
End Existence.

Definition run_exists := forall (P : problem) rule start, well_posed rule -> F start ->
  exists r : run, follows rule start.

Definition best_comparator_exists := forall (P : problem) rule start, well_posed rule -> F start ->
  exists best, minimises total_loss best.

Definition regret_against_best := forall (P : problem) rule start, well_posed rule -> F start -> gamma_below_one ->
  exists r : run, follows rule start /\ minimises total_loss u /\
    regret <= main_bound /\
    (forall G lambda, bounded G -> geometric lambda -> regret <= C G * sqrt (INR T) + K G / (1 - lambda) ^ 2) /\
    (forall G, bounded G -> reciprocal -> regret <= (C G + 2 * K G) * sqrt (INR T)).

(* Those hypotheses are met by the cube [-1, 1]^d, at every size and with any linear losses. *)
Definition cube_is_well_posed := forall rounds dimension (slope : nat -> vector),
  (1 <= rounds)%nat -> (1 <= dimension)%nat ->
  exists P : problem, T = rounds /\ d = dimension /\ 0 < beta1 /\ gamma_below_one /\
    F = (fun p => forall i, coordinate i -> -1 <= p i <= 1) /\
    loss = (fun t p => sum d (fun i => slope t i * p i)) /\
    well_posed (fun t _ => slope t).


(* ===== 3. PyTorch's Adam(amsgrad=True), with its own names and no projection ===== *)

Module PyTorch.
  Class run := {
    T : nat; d : nat;
    loss : nat -> vector -> R;
    param : nat -> vector;        (* the parameters before step t *)
    grad : nat -> vector;
    u : vector;                   (* the comparator *)
    lr : nat -> R;
    beta1 : R; beta2 : R; eps : R; D : R; G : R }.

  Section Run.
    Context {r : run}.
    Definition round t := (1 <= t <= T)%nat.
    Definition coordinate i := (1 <= i <= d)%nat.

    Fixpoint exp_avg t i :=
      match t with O => 0 | S s => exp_avg s i + (1 - beta1) * (grad t i - exp_avg s i) end.
    Fixpoint exp_avg_sq t i :=
      match t with O => 0 | S s => exp_avg_sq s i * beta2 + (1 - beta2) * grad t i * grad t i end.
    Fixpoint max_exp_avg_sq t i :=
      match t with O => 0 | S s => Rmax (max_exp_avg_sq s i) (exp_avg_sq t i) end.
    Definition bias_correction1 t := 1 - beta1 ^ t.
    Definition bias_correction2 t := 1 - beta2 ^ t.
    Definition step_size t := lr t / bias_correction1 t.
    Definition denom t i := sqrt (max_exp_avg_sq t i) / sqrt (bias_correction2 t) + eps.

    (* denom is 0 only if eps and every gradient so far are. Coq then takes no step, and PyTorch gives NaN. *)
    Record amsgrad : Prop := {
      sizes : (1 <= T)%nat /\ (1 <= d)%nat;
      parameters : 0 <= beta1 < 1 /\ 0 <= beta2 < 1 /\ 0 <= eps;
      positive_rates : forall t, round t -> 0 < lr t;
      falling_rates : forall t, (1 <= t < T)%nat -> lr (S t) <= lr t;
      update : forall t i, round t -> coordinate i ->
        param (S t) i = param t i - step_size t * exp_avg t i / denom t i;
      subgradient : forall t p, round t ->
        loss t (param t) + sum d (fun i => grad t i * (p i - param t i)) <= loss t p;
      bounded_gradients : forall t i, round t -> coordinate i -> Rabs (grad t i) <= G;
      bounded_iterates : forall t i, round t -> coordinate i -> Rabs (param t i - u i) <= D }.

    Definition regret := sum T (fun t => loss t (param t) - loss t u).
    Definition L := 1 - ln (1 - beta2) / 2.
  End Run.

  Definition regret_pytorch := forall r : run, amsgrad ->
    regret <= INR d * D ^ 2 * (G * L + eps) / (2 * lr T)
            + (1 + beta1) / (2 * (1 - beta1))
              * (sum T (fun t => sum d (fun i => lr t * Rabs (grad t i))) / sqrt (1 - beta2))
            + beta1 / (1 - beta1) * INR d * D * G.

  (* Its hypotheses can be met at PyTorch's defaults, at every size and with any gradients in [-1, 1]. *)
  Definition pytorch_not_vacuous := forall rounds dimension (slope : nat -> vector),
    (1 <= rounds)%nat -> (1 <= dimension)%nat -> (forall t i, Rabs (slope t i) <= 1) ->
    exists r : run, amsgrad /\ T = rounds /\ d = dimension /\ grad = slope /\ G = 1 /\
      lr = (fun _ => 1 / 1000) /\ beta1 = 9 / 10 /\ beta2 = 999 / 1000 /\ eps = 1 / 10 ^ 8.
End PyTorch.


(* ===== 4. Adam, without the maximum, has linear regret ===== *)

Module Adam.
  (* One coordinate, kept in [-1, 1] and started at x 1 = 1. The loss of round t is g t * x. *)
  Section Run.
    Variables (alpha beta1 beta2 eps : R) (g : nat -> R).
    Fixpoint m t := match t with O => 0 | S s => beta1 * m s + (1 - beta1) * g t end.
    Fixpoint v t := match t with O => 0 | S s => beta2 * v s + (1 - beta2) * g t ^ 2 end.
    Definition step t := alpha / sqrt (INR t) * (m t / (1 - beta1 ^ t) / (sqrt (v t / (1 - beta2 ^ t)) + eps)).
    Definition clip a := Rmax (-1) (Rmin 1 a).
    Fixpoint x t := match t with O | S O => 1 | S s => clip (x s - step s) end.
    Definition regret T := sum T (fun t => g t * x t - g t * (-1)).
  End Run.

  Definition adam_linear_regret := forall alpha beta1 beta2 eps,
    0 < alpha -> 0 <= beta1 < sqrt beta2 -> sqrt beta2 < 1 -> 0 <= eps <= 1 ->
    exists g G, (forall t, Rabs (g t) <= G) /\
      forall N, exists T, (N <= T)%nat /\ 2 * INR T <= regret alpha beta1 beta2 eps g T.
End Adam.


(* ===== 5. No deterministic learner beats the square root ===== *)

Definition in_cube d radius (p : vector) := forall i, (1 <= i <= d)%nat -> Rabs (p i) <= radius.

(* In round t the learner sees g 1, ..., g (t - 1) and plays x t. Its loss is the inner product with g t. *)
Definition regret_lower_bound := forall T d D G (learner : list vector -> vector),
  (1 <= T)%nat -> (1 <= d)%nat -> 0 < D -> 0 < G -> (forall past, in_cube d (D / 2) (learner past)) ->
  exists g u, (forall t, in_cube d G (g t)) /\ in_cube d (D / 2) u /\
    let x t := learner (map g (seq 1 (t - 1))) in
    INR d * D * G * sqrt (INR T) / sqrt 12
      <= sum T (fun t => sum d (fun i => g t i * x t i) - sum d (fun i => g t i * u i)).
